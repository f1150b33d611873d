import { NO_GRADE } from "@/lib/damage/grades";
import { EXTENT, type LayerWriter, writeTile } from "./layer-writer";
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

/** About 100 KB compressed. A fuller tile keeps to cells for one more zoom. */
const MAX_PLACES_IN_TILE = 12_000;

const CHANNEL_KEYS = Array.from({ length: CHANNEL_COUNT }, (_, channel) => channelKey(channel));
const PLACE_KEYS = [...MARKS, "unknown"];

export interface TileAddress {
  z: number;
  x: number;
  y: number;
}

/** Few distinct values make a small tile. */
const roundCount = (count: number): number => (count < 10 ? Math.round(count * 20) / 20 : Math.round(count));

/** One layer: `heat` from far, `cells` in between, `places` up close. An empty tile has no bytes. */
export function vectorTile(
  places: MapPlaces,
  index: MapIndex,
  { z, x, y }: TileAddress,
  round = roundCount,
): Uint8Array {
  const firstKey = mortonKey(x, y) * keysPerTile(z);
  const start = seek(index, firstKey);
  const end = seek(index, firstKey + keysPerTile(z), start);
  const side = 2 ** z;
  const across = (place: number): number => Math.floor((mercatorX(places.lon[place]) * side - x) * EXTENT);
  const down = (place: number): number => Math.floor((mercatorY(places.lat[place]) * side - y) * EXTENT);

  function writeCells(layer: LayerWriter, depth: number): void {
    const size = EXTENT >> depth;
    const counts = new Float64Array(CHANNEL_COUNT);
    forEachCell(index, z + depth, start, end, (from, to) => {
      countRun(places, index, from, to, counts);
      for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
        const count = counts[channel] && round(counts[channel]);
        if (count > 0) layer.tag(channel, count);
      }
      const left = across(index.order[from]) & -size;
      const top = down(index.order[from]) & -size;
      if (depth === HEAT_DEPTH) layer.point(left + size / 2, top + size / 2);
      else layer.square(left, top, size);
    });
  }

  function writePlaces(layer: LayerWriter): void {
    const grades = MARKS.map((mark) => places.grades[mark]);
    for (let at = start; at < end; at++) {
      const place = index.order[at];
      for (let mark = 0; mark < grades.length; mark++)
        if (grades[mark][place] !== NO_GRADE) layer.tag(mark, grades[mark][place]);
      if (places.isUnknown[place]) layer.tag(MARKS.length, 1);
      layer.point(across(place), down(place), place);
    }
  }

  if (end === start || Math.max(x, y) >= side) return new Uint8Array();
  if (z < CELLS_FROM_ZOOM) return writeTile("heat", CHANNEL_KEYS, (layer) => writeCells(layer, HEAT_DEPTH));
  const fits = z >= BUILDINGS_FROM_ZOOM && end - start <= MAX_PLACES_IN_TILE;
  return fits || z === LAST_TILE_ZOOM
    ? writeTile("places", PLACE_KEYS, writePlaces)
    : writeTile("cells", CHANNEL_KEYS, (layer) => writeCells(layer, CELL_DEPTH));
}
