import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { GRADES } from "@/lib/damage/grades";
import { channelKey, channelOf, type Mark } from "@/lib/tiles/marks";
import { mercatorX, mercatorY } from "@/lib/tiles/morton";
import type { TileAddress } from "@/lib/tiles/vector-tile";

export const tileAt = (lon: number, lat: number, z: number): TileAddress => ({
  z,
  x: Math.floor(mercatorX(lon) * 2 ** z),
  y: Math.floor(mercatorY(lat) * 2 ** z),
});

/** Every tile of this zoom that holds one of the positions. */
export function tilesOver({ lon, lat }: { lon: ArrayLike<number>; lat: ArrayLike<number> }, z: number) {
  const tiles = Array.from(lon, (_, row) => tileAt(lon[row], lat[row], z));
  return [...new Map(tiles.map((tile) => [`${tile.x}/${tile.y}`, tile])).values()];
}

/** A tile's features as GeoJSON, read by an independent decoder. */
export function decode(bytes: Uint8Array, { z, x, y }: TileAddress) {
  return Object.values(new VectorTile(new PbfReader(bytes)).layers).flatMap((layer) =>
    Array.from({ length: layer.length }, (_, index) => ({
      ...layer.feature(index).toGeoJSON(x, y, z),
      layer: layer.name,
    })),
  );
}

export function countIn({ properties }: ReturnType<typeof decode>[number], mark: Mark, grades = [...GRADES.keys()]) {
  return grades.reduce((sum, grade) => sum + Number(properties?.[channelKey(channelOf(mark, grade))] ?? 0), 0);
}
