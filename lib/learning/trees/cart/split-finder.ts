import type { Random } from "@/lib/numerics/random";
import { thresholdBetween } from "../tree-builder";
import { type KeyedTable, keyOfValue, MISSING_KEY, valueOfKey } from "./keyed-table";
import type { Items, NodeSample } from "./node-sample";

const HIGHEST_KEY = 2 ** 31 - 1;
/** A two-level bit set of 32 × 32 marks the buckets in use. */
export const MOST_BUCKETS = 1024;
const MISSING_BUCKET = MOST_BUCKETS;
/** The random threshold needs a finite range. */
const LARGEST_FLOAT = 3.4028234663852886e38;

/**
 * Finds a node's best split, a column at a time, without sorting. The range of ranks that the node holds is cut into
 * equal buckets, so thresholds get finer as nodes get smaller, and all are tried once the range fits the buckets.
 */
export class SplitFinder {
  /** The best so far. No column is -1. */
  column = -1;
  score = 0.5;
  /** The highest key that goes left. */
  cut = 0;
  missingLeft = false;
  leftWeight = 0.5;
  /** The lowest key that may go right. */
  private nextKey = 0;

  private readonly keys: Int32Array;
  /** For each bucket: an amount a slot, then the weight and the rows. All zero between searches. */
  private readonly cells: Float64Array;
  private readonly marks = new Int32Array(MOST_BUCKETS / 32);
  private readonly used = new Int32Array(MOST_BUCKETS + 1);
  private readonly left: Float64Array;
  private readonly isRegression: boolean;
  private lowest = 0;
  private highest = 0;
  private hasMissing = false;

  /** A `bucketCount` of 0 draws one threshold at random instead (Geurts et al. 2006). */
  constructor(
    private readonly table: KeyedTable,
    private readonly node: NodeSample,
    private readonly minLeafRows: number,
    private readonly bucketCount: number,
  ) {
    this.keys = new Int32Array(table.order.length);
    this.left = new Float64Array(node.totals.length);
    this.cells = new Float64Array((MOST_BUCKETS + 1) * (node.totals.length + 2));
    this.isRegression = table.classCount === 0;
  }

  reset(): void {
    this.column = -1;
    this.score = -1;
  }

  /** Returns false if the column is constant in the node. */
  search(column: number, random: Random): boolean {
    const { node, table } = this;
    const items = table.isGrouped[column] ? node.grouped() : node.rows;
    this.gather(table.keys[column], items);
    const { lowest, highest, hasMissing } = this;
    if (highest === MISSING_KEY || (lowest === highest && !hasMissing)) return false;

    const shift = Math.max(0, Math.clz32(this.bucketCount - 1) - Math.clz32(highest - lowest));
    const drawn = this.bucketCount === 0 ? this.drawCut(random) : 0;
    const usedCount = this.bucketCount === 0 ? this.fillTwoBuckets(items, drawn) : this.fillBuckets(items, shift);
    const withMissingLeft = hasMissing ? this.scan(usedCount, true, false) : -1;
    const withMissingRight = this.scan(usedCount, false, true);
    const last = withMissingRight >= 0 ? withMissingRight : withMissingLeft;
    if (last < 0) return true;

    this.column = column;
    // Where training met no missing value, a later one follows the majority.
    this.missingLeft = hasMissing ? withMissingRight < 0 : 2 * this.leftWeight > node.weight;
    if (last === usedCount - 1) this.cut = HIGHEST_KEY;
    else if (this.bucketCount === 0) this.cut = drawn;
    else {
      this.cut = lowest + ((this.used[last] + 1) << shift) - 1;
      this.nextKey = lowest + (this.used[last + 1] << shift);
    }
    return true;
  }

  threshold(): number {
    if (this.cut === HIGHEST_KEY) return Infinity;
    if (this.bucketCount === 0) return valueOfKey(this.cut);
    const distinct = this.table.distinct[this.column];
    return thresholdBetween(distinct[this.cut - 1], distinct[this.nextKey - 1]);
  }

  private gather(column: Int32Array, { indexes, count }: Items): void {
    const { keys } = this;
    let belowLowest = HIGHEST_KEY;
    let highest = MISSING_KEY;
    let missing = 0;
    // Masks stand in for branches, which would often be mispredicted. The missing key less one wraps to the top.
    for (let item = 0; item < count; item++) {
      const key = column[indexes[item]];
      const below = (key - 1) | 0;
      keys[item] = key;
      belowLowest ^= (belowLowest ^ below) & (0 - +(below < belowLowest));
      highest ^= (highest ^ key) & (0 - +(key > highest));
      if (key === MISSING_KEY) missing = 1;
    }
    this.lowest = (belowLowest + 1) | 0;
    this.highest = highest;
    this.hasMissing = missing === 1;
  }

  private drawCut(random: Random): number {
    const low = Math.max(valueOfKey(this.lowest), -LARGEST_FLOAT);
    const high = Math.min(valueOfKey(this.highest), LARGEST_FLOAT);
    const cut = keyOfValue(low + random() * (high - low));
    return cut >= this.lowest && cut < this.highest ? cut : this.lowest;
  }

  private fillTwoBuckets(items: Items, cut: number): number {
    const { keys, cells } = this;
    const { slots, amounts, count } = items;
    const stride = this.node.slotCount + 2;
    for (let item = 0; item < count; item++) {
      const bucket = keys[item] === MISSING_KEY ? MISSING_BUCKET : +(keys[item] > cut);
      keys[item] = bucket;
      cells[bucket * stride + slots[item]] += amounts[item];
    }
    this.addSizes(items);
    this.used[0] = 0;
    this.used[1] = 1;
    return this.lowest < this.highest ? 2 : 1;
  }

  /** Lists the buckets in use, and returns how many they are. */
  private fillBuckets(items: Items, shift: number): number {
    const { keys, cells, marks, used, lowest } = this;
    const { slots, amounts, count } = items;
    const stride = this.node.slotCount + 2;
    let words = 0;
    for (let item = 0; item < count; item++) {
      let bucket = MISSING_BUCKET;
      if (keys[item] !== MISSING_KEY) {
        bucket = (keys[item] - lowest) >> shift;
        marks[bucket >> 5] |= 1 << bucket;
        words |= 1 << (bucket >> 5);
      }
      keys[item] = bucket;
      cells[bucket * stride + slots[item]] += amounts[item];
    }
    this.addSizes(items);
    let usedCount = 0;
    for (; words !== 0; words &= (words - 1) | 0) {
      const word = lowestBit(words);
      for (let bits = marks[word]; bits !== 0; bits &= (bits - 1) | 0) used[usedCount++] = 32 * word + lowestBit(bits);
      marks[word] = 0;
    }
    return usedCount;
  }

  private addSizes({ weights, rowCounts, count }: Items): void {
    const { keys: buckets, cells } = this;
    const { slotCount } = this.node;
    const stride = slotCount + 2;
    if (this.isRegression) {
      for (let item = 0; item < count; item++) cells[buckets[item] * stride + slotCount] += weights[item];
    }
    if (this.minLeafRows > 1) {
      for (let item = 0; item < count; item++) cells[buckets[item] * stride + slotCount + 1] += rowCounts[item];
    }
  }

  /** Moves buckets left one by one. Returns the last to go left in a split that beats the best so far, or -1. */
  private scan(usedCount: number, missingLeft: boolean, clear: boolean): number {
    const { cells, used, left, isRegression, hasMissing } = this;
    const { slotCount, totals, weight } = this.node;
    const stride = slotCount + 2;
    const fewestRows = this.minLeafRows > 1 ? this.minLeafRows : 0;
    const mostRows = this.node.rows.count - fewestRows;
    const missing = MISSING_BUCKET * stride;
    // Only missing values can stand alone on the right.
    const candidates = hasMissing && !missingLeft ? usedCount : usedCount - 1;
    for (let slot = 0; slot < slotCount; slot++) left[slot] = missingLeft ? cells[missing + slot] : 0;
    let responseWeight = missingLeft ? cells[missing + slotCount] : 0;
    let leftRows = missingLeft ? cells[missing + slotCount + 1] : 0;
    let best = this.score;
    let last = -1;
    for (let turn = 0; turn < usedCount; turn++) {
      const cell = used[turn] * stride;
      let classWeight = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      for (let slot = 0; slot < slotCount; slot++) {
        const amount = left[slot] + cells[cell + slot];
        const rest = totals[slot] - amount;
        if (clear) cells[cell + slot] = 0;
        left[slot] = amount;
        classWeight += amount;
        leftSquares += amount * amount;
        rightSquares += rest * rest;
      }
      responseWeight += cells[cell + slotCount];
      leftRows += cells[cell + slotCount + 1];
      if (clear) {
        cells[cell + slotCount] = 0;
        cells[cell + slotCount + 1] = 0;
      }
      const leftWeight = isRegression ? responseWeight : classWeight;
      const rightWeight = weight - leftWeight;
      const product = leftWeight * rightWeight;
      const scaled = leftSquares * rightWeight + rightSquares * leftWeight;
      if (
        scaled > best * product &&
        turn < candidates &&
        product > 0 &&
        leftRows >= fewestRows &&
        leftRows <= mostRows
      ) {
        best = scaled / product;
        last = turn;
        this.leftWeight = leftWeight;
      }
    }
    if (clear && hasMissing) for (let cell = missing; cell < missing + stride; cell++) cells[cell] = 0;
    this.score = best;
    return last;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & (0 - bits));
}
