import type { Target } from "@/lib/learning/learner";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { findBundles } from "../bundles";
import { orderedBits, type RankedColumn, rankColumn, rowNumbers, sortRows } from "../ranks";

export const MISSING_KEY = -(2 ** 31);
/** As a cut, it parts missing values from all others. */
export const HIGHEST_KEY = 2 ** 31 - 1;

/**
 * Training rows as integers that sort as the values do: ranks for a search of the best threshold, the floats' own
 * bits for a random one. Rows are sorted by their group in the widest bundle, then by class.
 */
export interface KeyedTable {
  /** Which row of the dataset each row is. */
  order: Int32Array;
  groupOfRow: Int32Array;
  /** Whether a column has one key for each group, and not for each row. */
  isGrouped: Uint8Array;
  /** Column by column, and then the ungrouped columns again row by row, which a small node reads with fewer misses. */
  keys: Int32Array;
  starts: Int32Array;
  rowwiseStarts: Int32Array;
  rowwiseStride: number;
  /** The value of each rank from 1 on, from the column's start. Empty where keys are not ranks. */
  distinct: Float32Array;
  /** 0 for regression. */
  classCount: number;
  labels: Int32Array;
  responses: Float64Array;
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

function keyOfValue(value: number): number {
  // Adding zero makes the two zeros one.
  float[0] = value + 0;
  return orderedBits(floatBits[0]);
}

export function valueOfKey(key: number): number {
  floatBits[0] = orderedBits(key);
  return float[0];
}

function fillKeys(keys: Int32Array, { codes, distinct }: RankedColumn, rows: Int32Array, asRanks: boolean): void {
  for (let index = 0; index < rows.length; index++) {
    const code = codes[rows[index]];
    if (code === 0) keys[index] = MISSING_KEY;
    else keys[index] = asRanks ? code : keyOfValue(distinct[code - 1]);
  }
}

function transpose(keys: Int32Array, starts: Int32Array, target: number, rowCount: number): void {
  for (let row = 0, cell = target; row < rowCount; row++) {
    for (let column = 0; column < starts.length; column++) keys[cell++] = keys[starts[column] + row];
  }
}

export function keyedTable(values: Float32Array[], target: Target, asRanks: boolean): KeyedTable {
  const isRegression = target.task === "regression";
  const rowCount = isRegression ? target.values.length : target.labels.length;
  const ranked = values.map(rankColumn);
  const bundle = findBundles(ranked, rowCount).at(0);
  let order = rowNumbers(rowCount);
  if (!isRegression) order = sortRows(order, target.labels, target.classCount);
  if (bundle) order = sortRows(order, bundle.groupOfRow, bundle.samples.length);
  const isGrouped = new Uint8Array(values.length);
  for (const column of bundle?.columns ?? []) isGrouped[column] = 1;
  const keyedRows = ranked.map((_, column) => (bundle && isGrouped[column] ? bundle.samples : order));
  const starts = new Int32Array(values.length + 1);
  for (const [column, rows] of keyedRows.entries()) starts[column + 1] = starts[column] + rows.length;
  const rowwiseStart = starts[values.length];
  const ungrouped = [...values.keys()].filter((column) => !isGrouped[column]);
  const keys = sharedArray(Int32Array, rowwiseStart + ungrouped.length * rowCount);
  const distinct = sharedArray(Float32Array, asRanks ? rowwiseStart : 0);
  for (const [column, rows] of keyedRows.entries()) {
    fillKeys(keys.subarray(starts[column]), ranked[column], rows, asRanks);
    if (asRanks) distinct.set(ranked[column].distinct, starts[column]);
  }
  const rowwiseStarts = new Int32Array(values.length);
  for (const [place, column] of ungrouped.entries()) rowwiseStarts[column] = rowwiseStart + place;
  transpose(
    keys,
    Int32Array.from(ungrouped, (column) => starts[column]),
    rowwiseStart,
    rowCount,
  );
  return {
    order: shared(order),
    groupOfRow: shared(order.map((row) => (bundle ? bundle.groupOfRow[row] : 0))),
    isGrouped,
    keys,
    starts,
    rowwiseStarts,
    rowwiseStride: ungrouped.length,
    distinct,
    classCount: isRegression ? 0 : target.classCount,
    labels: shared(isRegression ? new Int32Array(0) : order.map((row) => target.labels[row])),
    responses: shared(isRegression ? target.values.map((_, row) => target.values[order[row]]) : new Float64Array(0)),
  };
}
