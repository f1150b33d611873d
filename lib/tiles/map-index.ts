import type { Positions } from "@/lib/damage/buildings";
import { GRADE_COUNT, NO_GRADE } from "@/lib/damage/grades";
import { CHANNEL_COUNT, channelOf, DOUBT_CHANNEL, MARKS, type Mark, UNKNOWN_CHANNEL } from "./marks";
import { KEY_ZOOM, keysPerTile, mercatorX, mercatorY, mortonKey } from "./morton";

/** Running totals are kept every this many places, so a cell of any size costs at most twice that many steps. */
const STRIDE = 32;
const PLACE_BITS = 24;

export interface MapPlaces extends Positions {
  /** The grade that each mark shows at each place, or `NO_GRADE`. */
  grades: Record<Mark, Int8Array>;
  /** Six for each place. They count only where it has an estimated grade. */
  probabilities: Float32Array;
  /** 1 for a building with neither a field grade nor an estimate. */
  isUnknown: Uint8Array;
  /** How wide the 90% interval of an estimated building's chance of severe damage is. */
  doubt: Float32Array;
}

/** Places along the Z-order curve, on which every tile and every cell is one unbroken run. */
export interface MapIndex {
  order: Uint32Array;
  keys: Float64Array;
  runningTotals: Float64Array;
}

const ESTIMATE_CHANNEL = channelOf("estimate", 0);
const OBSERVED = MARKS.filter((mark) => mark !== "estimate");

function addRun(places: MapPlaces, order: Uint32Array, from: number, to: number, counts: Float64Array): void {
  for (const mark of OBSERVED) {
    const grades = places.grades[mark];
    const first = channelOf(mark, 0);
    for (let at = from; at < to; at++) if (grades[order[at]] !== NO_GRADE) counts[first + grades[order[at]]]++;
  }
  for (let at = from; at < to; at++) {
    const place = order[at];
    counts[UNKNOWN_CHANNEL] += places.isUnknown[place];
    if (places.grades.estimate[place] === NO_GRADE) continue;
    counts[DOUBT_CHANNEL] += places.doubt[place];
    for (let grade = 0; grade < GRADE_COUNT; grade++)
      counts[ESTIMATE_CHANNEL + grade] += places.probabilities[place * GRADE_COUNT + grade];
  }
}

export function buildMapIndex(places: MapPlaces): MapIndex {
  const count = places.lon.length;
  if (count > 2 ** PLACE_BITS)
    throw new RangeError(`A map holds at most ${2 ** PLACE_BITS} places, and this one has ${count}.`);

  // Key and place share one 64-bit word, so the engine's native sort does the ordering.
  const words = new BigUint64Array(count);
  const halves = new Uint32Array(words.buffer);
  const side = 2 ** KEY_ZOOM;
  for (let place = 0; place < count; place++) {
    const key = mortonKey(
      Math.floor(mercatorX(places.lon[place]) * side),
      Math.floor(mercatorY(places.lat[place]) * side),
    );
    halves[2 * place] = (key % 256) * 2 ** PLACE_BITS + place;
    halves[2 * place + 1] = key / 256;
  }
  words.sort();
  const order = new Uint32Array(count);
  const keys = new Float64Array(count);
  for (let at = 0; at < count; at++) {
    order[at] = halves[2 * at] % 2 ** PLACE_BITS;
    keys[at] = halves[2 * at + 1] * 256 + (halves[2 * at] >>> PLACE_BITS);
  }
  return withRunningTotals(places, { order, keys });
}

/** An index for the same positions with other grades. */
export function withRunningTotals(places: MapPlaces, { order, keys }: Pick<MapIndex, "order" | "keys">): MapIndex {
  const strides = Math.floor(order.length / STRIDE);
  const runningTotals = new Float64Array((strides + 1) * CHANNEL_COUNT);
  const totals = new Float64Array(CHANNEL_COUNT);
  for (let stride = 1; stride <= strides; stride++) {
    addRun(places, order, (stride - 1) * STRIDE, stride * STRIDE, totals);
    runningTotals.set(totals, stride * CHANNEL_COUNT);
  }
  return { order, keys, runningTotals };
}

/** Fills `counts` for the run from `from` up to `to`. Estimates add their probabilities, not their shown grade. */
export function countRun(
  places: MapPlaces,
  { order, runningTotals }: MapIndex,
  from: number,
  to: number,
  counts: Float64Array,
): void {
  const first = Math.ceil(from / STRIDE);
  const last = Math.floor(to / STRIDE);
  if (first >= last) {
    addRun(places, order, from, to, counts.fill(0));
    return;
  }
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    counts[channel] = runningTotals[last * CHANNEL_COUNT + channel] - runningTotals[first * CHANNEL_COUNT + channel];
  }
  addRun(places, order, from, first * STRIDE, counts);
  addRun(places, order, last * STRIDE, to, counts);
}

/** The first position in the index whose key is at least `key`. */
export function seek({ keys }: MapIndex, key: number, from = 0, to = keys.length): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Splits a run into the runs of the cells of this zoom that hold anything. */
export function forEachCell(
  index: MapIndex,
  zoom: number,
  start: number,
  end: number,
  visit: (from: number, to: number) => void,
): void {
  const span = keysPerTile(zoom);
  for (let from = start, to = from; from < end; from = to) {
    to = seek(index, (Math.floor(index.keys[from] / span) + 1) * span, from, end);
    visit(from, to);
  }
}
