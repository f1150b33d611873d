import { sharedArray } from "@/lib/threads/shared-arrays";
import { HIGHEST_KEY, MISSING_KEY } from "./keyed-table";
import type { NodeSample } from "./node-sample";
import type { Split, Splitter } from "./split";

/** A two-level bit set of 32 × 32 marks the buckets in use. */
export const MOST_BUCKETS = 1024;

/**
 * Finds a column's best threshold without sorting. The range of ranks that the node holds is cut into equal buckets,
 * so thresholds get finer as nodes get smaller, and all are tried once the range fits the buckets.
 */
export function bestSplitter(sample: NodeSample, best: Split, minLeafRows: number, bucketCount: number): Splitter {
  const { node, gathered, itemKeys, slots, amounts, weights, rowCounts, totals } = sample;
  const isRegression = weights.length > 0;
  const countsRows = minLeafRows > 1;
  const missingKey = MISSING_KEY;
  const missingBucket = bucketCount;
  // For each bucket: the weight (for regression), the rows (if they matter), then an amount a slot.
  const rowsCell = +isRegression;
  const firstSlot = rowsCell + +countsRows;
  const cells = new Float64Array((bucketCount + 1) * (firstSlot + totals.length));
  const marks = new Int32Array(32);
  const used = new Int32Array(bucketCount);
  const left = sharedArray(Float64Array, totals.length);

  /** Each bucket takes 2^`shift` keys. Lists those in use, and returns how many they are. */
  const fill = (shift: number): number => {
    const { from, to, lowest } = gathered;
    const stride = firstSlot + (isRegression ? 1 : node.slotCount);
    let words = 0;
    for (let item = from; item < to; item++) {
      const key = itemKeys[item];
      let bucket = missingBucket;
      if (key !== missingKey) {
        bucket = (key - lowest) >> shift;
        marks[(bucket >> 5) & 31] |= 1 << bucket;
        words |= 1 << (bucket >> 5);
      }
      const cell = Math.imul(bucket, stride);
      if (isRegression) cells[cell] += weights[item];
      if (countsRows) cells[cell + rowsCell] += rowCounts[item];
      cells[(cell + firstSlot + (isRegression ? 0 : slots[item])) | 0] += amounts[item];
    }
    let usedCount = 0;
    for (; words !== 0; words &= (words - 1) | 0) {
      const word = 31 - Math.clz32(words & (0 - words));
      for (let bits = marks[word]; bits !== 0; bits &= (bits - 1) | 0) {
        used[usedCount++] = 32 * word + 31 - Math.clz32(bits & (0 - bits));
      }
      marks[word] = 0;
    }
    return usedCount;
  };

  /**
   * Moves buckets left one by one, and returns the last to go left in a split that beats the best so far, or -1.
   * A scan with missing values on the right empties the buckets, so it comes last.
   */
  const scan = (usedCount: number, missingLeft: boolean): number => {
    const { weight, rowCount } = node;
    const slotCount = isRegression ? 1 : node.slotCount;
    const stride = firstSlot + slotCount;
    const missing = missingBucket * stride;
    const empties = missingLeft !== true;
    const missingRight = gathered.hasMissing && empties;
    // Only missing values can stand alone on the right.
    const candidates = missingRight ? usedCount : usedCount - 1;
    for (let slot = 0; slot < slotCount; slot++) left[slot] = empties ? 0 : cells[missing + firstSlot + slot];
    let responseWeight = isRegression && !empties ? cells[missing] : 0;
    let leftRows = countsRows && !empties ? cells[missing + rowsCell] : 0;
    let score = best.score;
    let last = -1;
    for (let turn = 0; turn < usedCount; turn++) {
      const cell = Math.imul(used[turn], stride);
      let classWeight = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      for (let slot = 0; slot < slotCount; slot++) {
        const slotCell = (cell + firstSlot + slot) | 0;
        const amount = left[slot] + cells[slotCell];
        const rest = totals[slot] - amount;
        if (empties) cells[slotCell] = 0;
        left[slot] = amount;
        classWeight += amount;
        leftSquares += amount * amount;
        rightSquares += rest * rest;
      }
      if (isRegression) responseWeight += cells[cell];
      if (countsRows) leftRows += cells[cell + rowsCell];
      if (firstSlot > 0 && empties) cells[cell] = cells[cell + firstSlot - 1] = 0;
      const leftWeight = isRegression ? responseWeight : classWeight;
      const product = leftWeight * (weight - leftWeight);
      const scaled = leftSquares * (weight - leftWeight) + rightSquares * leftWeight;
      if (scaled <= score * product || turn >= candidates || product <= 0) continue;
      if (countsRows && (leftRows < minLeafRows || rowCount - leftRows < minLeafRows)) continue;
      score = scaled / product;
      last = turn;
      best.leftWeight = leftWeight;
    }
    if (missingRight) for (let cell = missing; cell < missing + stride; cell++) cells[cell] = 0;
    best.score = score;
    return last;
  };

  return (column) => {
    const { lowest, highest, hasMissing } = gathered;
    const shift = Math.max(0, Math.clz32(bucketCount - 1) - Math.clz32(highest - lowest));
    const usedCount = fill(shift);
    const withMissingLeft = hasMissing ? scan(usedCount, true) : -1;
    const withMissingRight = scan(usedCount, false);
    const last = withMissingRight >= 0 ? withMissingRight : withMissingLeft;
    if (last < 0) return;
    best.column = column;
    best.missingLeft = withMissingRight < 0;
    if (last === usedCount - 1) best.cut = HIGHEST_KEY;
    else {
      best.cut = lowest + ((used[last] + 1) << shift) - 1;
      best.nextKey = lowest + (used[last + 1] << shift);
    }
  };
}
