import { type Feature, fromGeojsonVt } from "@maplibre/vt-pbf";
import { NO_GRADE } from "@/lib/damage/grades";
import { countRun, forEachCell, type MapIndex, type MapPlaces, seek } from "./map-index";
import {
  BUILDINGS_FROM_ZOOM,
  CELL_DEPTH,
  CELLS_FROM_ZOOM,
  CHANNEL_COUNT,
  channelKey,
  HEAT_DEPTH,
  LAST_TILE_ZOOM,
  MARKS,
} from "./marks";
import { keysPerTile, mercatorX, mercatorY, mortonKey } from "./morton";

const EXTENT = 4096;
/** About 100 KB compressed. A fuller tile keeps to cells for one more zoom. */
const MAX_PLACES_IN_TILE = 12_000;

const CHANNEL_KEYS = Array.from({ length: CHANNEL_COUNT }, (_, channel) => channelKey(channel));

export interface TileAddress {
  z: number;
  x: number;
  y: number;
}

interface Tile extends TileAddress {
  places: MapPlaces;
  index: MapIndex;
  from: number;
  to: number;
  round(count: number): number;
}

/** Few distinct values make a small tile. */
const roundCount = (count: number): number => (count < 10 ? Math.round(count * 20) / 20 : Math.round(count));

type Point = [x: number, y: number];

function inTile({ places, z, x, y }: Tile, place: number): Point {
  return [
    Math.floor((mercatorX(places.lon[place]) * 2 ** z - x) * EXTENT),
    Math.floor((mercatorY(places.lat[place]) * 2 ** z - y) * EXTENT),
  ];
}

function cellFeatures(
  tile: Tile,
  depth: number,
  shape: (left: number, top: number, size: number) => Omit<Feature, "tags">,
): Feature[] {
  const { places, index } = tile;
  const size = EXTENT >> depth;
  const counts = new Float64Array(CHANNEL_COUNT);
  const features: Feature[] = [];
  forEachCell(index, tile.z + depth, tile.from, tile.to, (from, to) => {
    countRun(places, index, from, to, counts);
    const tags: Record<string, number> = {};
    for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
      const count = tile.round(counts[channel]);
      if (count > 0) tags[CHANNEL_KEYS[channel]] = count;
    }
    const [x, y] = inTile(tile, index.order[from]);
    if (Object.keys(tags).length > 0)
      features.push({ ...shape(x - (x % size), y - (y % size), size), tags } as Feature);
  });
  return features;
}

const centre = (left: number, top: number, size: number): Omit<Feature, "tags"> => ({
  type: 1,
  geometry: [[left + size / 2, top + size / 2]],
});

const square = (left: number, top: number, size: number): Omit<Feature, "tags"> => ({
  type: 3,
  geometry: [
    [
      [left, top],
      [left + size, top],
      [left + size, top + size],
      [left, top + size],
      [left, top],
    ],
  ],
});

function placeFeatures(tile: Tile): Feature[] {
  const { grades, isUnknown } = tile.places;
  return [...tile.index.order.subarray(tile.from, tile.to)].flatMap((place): Feature[] => {
    const tags: Record<string, number> = isUnknown[place] ? { unknown: 1 } : {};
    for (const mark of MARKS) if (grades[mark][place] !== NO_GRADE) tags[mark] = grades[mark][place];
    return Object.keys(tags).length > 0 ? [{ id: place, type: 1, tags, geometry: [inTile(tile, place)] }] : [];
  });
}

/** One layer: `heat` from far, `cells` in between, `places` up close. An empty tile has no bytes. */
export function vectorTile(
  places: MapPlaces,
  index: MapIndex,
  { z, x, y }: TileAddress,
  round = roundCount,
): Uint8Array {
  const firstKey = mortonKey(x, y) * keysPerTile(z);
  const from = seek(index, firstKey);
  const tile: Tile = { places, index, z, x, y, round, from, to: seek(index, firstKey + keysPerTile(z), from) };
  const encode = (layer: string, features: Feature[]): Uint8Array =>
    fromGeojsonVt({ [layer]: { features } }, { version: 2, extent: EXTENT });

  if (tile.to === from) return new Uint8Array();
  if (z < CELLS_FROM_ZOOM) return encode("heat", cellFeatures(tile, HEAT_DEPTH, centre));
  const fits = z >= BUILDINGS_FROM_ZOOM && tile.to - from <= MAX_PLACES_IN_TILE;
  return fits || z === LAST_TILE_ZOOM
    ? encode("places", placeFeatures(tile))
    : encode("cells", cellFeatures(tile, CELL_DEPTH, square));
}
