import { seek } from "@/lib/tiles/map-index";
import { KEY_ZOOM, keysPerTile, mercatorX, mercatorY, mortonKey } from "@/lib/tiles/morton";
import type { Bounds } from "./bounds";
import type { MapData } from "./map-data";

/** Visits every place inside the bounds, through the few tiles that cover them. */
export function forPlacesWithin(
  { index, places }: Pick<MapData, "index" | "places">,
  [west, south, east, north]: Bounds,
  visit: (place: number) => void,
): void {
  const [left, right, top, bottom] = [mercatorX(west), mercatorX(east), mercatorY(north), mercatorY(south)];
  const zoom = Math.min(KEY_ZOOM, Math.ceil(2 - Math.log2(Math.max(right - left, bottom - top))));
  const side = 2 ** zoom;
  for (let x = Math.floor(left * side); x <= right * side; x++) {
    for (let y = Math.floor(top * side); y <= bottom * side; y++) {
      const firstKey = mortonKey(x, y) * keysPerTile(zoom);
      for (const place of index.order.subarray(seek(index, firstKey), seek(index, firstKey + keysPerTile(zoom)))) {
        const lon = places.lon[place];
        const lat = places.lat[place];
        if (lon >= west && lon <= east && lat >= south && lat <= north) visit(place);
      }
    }
  }
}
