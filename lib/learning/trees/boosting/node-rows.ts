import type { Random } from "@/lib/numerics/random";
import type { BinnedTable } from "./binned-table";

/** A stretch of a workspace's `rows`. */
export interface Stretch {
  start: number;
  end: number;
}

/** Puts the rows that a tree learns from first, and the rest after them. Returns how many it learns from. */
export function sampleRows(rows: Int32Array, weights: Float64Array, share: number, random: Random): number {
  let sampled = 0;
  let rest = weights.length - 1;
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] > 0 && (share === 1 || random() < share)) rows[sampled++] = row;
    else rows[rest--] = row;
  }
  return sampled;
}

/** Moves a stretch to the other half of `rows`, as the rows that go left and those that go right. */
export function partition(
  { bins, rowCount }: BinnedTable,
  rows: Int32Array,
  { start, end }: Stretch,
  column: number,
  cut: number,
): [Stretch, Stretch] {
  const target = start < rowCount ? start + rowCount : start - rowCount;
  const first = column * rowCount;
  // Where missing values go right, bin 0 less one wraps round to the top.
  const lowest = 1 - (cut & 1);
  const limit = (cut >> 1) + 1 - lowest;
  let left = target;
  let right = target + end - start - 1;
  for (let index = start; index < end; index++) {
    const row = rows[index];
    const goesLeft = (((bins[(first + row) | 0] - lowest) & 255) - limit) >>> 31;
    rows[left] = row;
    rows[right] = row;
    left = (left + goesLeft) | 0;
    right = (right + goesLeft - 1) | 0;
  }
  return [
    { start: target, end: left },
    { start: left, end: target + end - start },
  ];
}

export function gather(into: Float64Array, byRow: Float64Array, rows: Int32Array, { start, end }: Stretch): void {
  for (let index = start; index < end; index++) into[index] = byRow[rows[index]];
}

export function applyLeaf(
  predictions: Float64Array,
  rows: Int32Array,
  { start, end }: Stretch,
  factor: number,
  addend: number,
): void {
  for (let index = start; index < end; index++) predictions[rows[index]] = predictions[rows[index]] * factor + addend;
}
