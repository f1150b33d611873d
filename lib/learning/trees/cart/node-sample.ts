import { sharedArray } from "@/lib/threads/shared-arrays";
import { HIGHEST_KEY, type KeyedTable, MISSING_KEY } from "./keyed-table";
import type { Split } from "./split";

/** Below this share of the rows, a column's keys lie a cache line or more apart. */
const SPARSE_SHARE = 1 / 16;
/** Allows for rounding. */
const NEARLY = 1 - 1e-14;

/** The node that is being split. */
class NodeSummary {
  rowCount = 0;
  /** Only the classes that the node holds get a slot. */
  slotCount = 0;
  weight = 0;
  /** Responses are measured from the node's first, so that a large mean costs no precision. */
  origin = 0;
  /** The score of leaving the node whole, and of a split into pure children. */
  score = 0;
  perfectScore = 0;
  isPure = false;
  isOneGroup = false;
}

/** The items whose keys were last gathered, and the range of those keys. */
class Gathered {
  from = 0;
  to = 0;
  lowest = 0;
  highest = 0;
  hasMissing = false;
}

/**
 * A node as the split search reads it: items that each add an amount to a slot, which is their weight to their class,
 * or their weighted response to slot 0. Gini impurity and squared error then both fall as the score, Σ amount² / weight,
 * rises. Items from 0 on are the node's rows, and those from the table's row count on are runs of like rows.
 */
export interface NodeSample {
  node: NodeSummary;
  gathered: Gathered;
  itemKeys: Int32Array;
  slots: Int32Array;
  amounts: Float64Array;
  /** For regression only: a class's amount is its weight. */
  weights: Float64Array;
  rowCounts: Int32Array;
  labelOfSlot: Int32Array;
  totals: Float64Array;
  load(start: number, end: number): void;
  /** Fetches a column's keys, and says whether they vary. */
  gather(column: number): boolean;
  /** Writes the node's rows from `target` on, those that go left first. Returns how many do. */
  partition(split: Split, target: number): number;
}

export function nodeSample(table: KeyedTable, rows: Int32Array, rowWeights: Float64Array): NodeSample {
  const { keys, starts, rowwiseStarts, rowwiseStride, isGrouped, labels, responses, groupOfRow, classCount } = table;
  const missingKey = MISSING_KEY;
  const firstRun = table.order.length;
  const node = new NodeSummary();
  const sparseRows = Math.ceil(SPARSE_SHARE * firstRun);
  const gathered = new Gathered();
  const itemKeys = new Int32Array(2 * firstRun);
  // Each item's row, or group.
  const indexes = new Int32Array(2 * firstRun);
  const slots = new Int32Array(2 * firstRun);
  const amounts = new Float64Array(2 * firstRun);
  const weights = new Float64Array(classCount > 0 ? 0 : 2 * firstRun);
  const rowCounts = new Int32Array(2 * firstRun).fill(1, 0, firstRun);
  // Even tiny arrays are shared here, since that keeps them off V8's heap and at a constant address.
  const labelOfSlot = sharedArray(Int32Array, classCount);
  const slotOfLabel = sharedArray(Int32Array, classCount).fill(-1);
  const totals = sharedArray(Float64Array, Math.max(1, classCount));
  let runsEnd = 0;

  const loadClasses = (start: number, count: number): void => {
    let slotCount = 0;
    for (let item = 0; item < count; ) {
      const label = labels[rows[start + item]];
      if (slotOfLabel[label] < 0) {
        labelOfSlot[slotCount] = label;
        totals[slotCount] = 0;
        slotOfLabel[label] = slotCount++;
      }
      const slot = slotOfLabel[label];
      let total = 0;
      for (; item < count; item++) {
        const row = rows[start + item];
        if (labels[row] !== label) break;
        const weight = rowWeights[row];
        indexes[item] = row;
        slots[item] = slot;
        amounts[item] = weight;
        total += weight;
      }
      totals[slot] += total;
    }
    let weight = 0;
    let squares = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      slotOfLabel[labelOfSlot[slot]] = -1;
      weight += totals[slot];
      squares += totals[slot] * totals[slot];
    }
    node.slotCount = slotCount;
    node.weight = weight;
    node.score = squares / weight;
    node.perfectScore = NEARLY * weight;
    node.isPure = slotCount === 1;
  };

  const loadResponses = (start: number, count: number): void => {
    const origin = responses[rows[start]];
    let total = 0;
    let weight = 0;
    let squares = 0;
    for (let item = 0; item < count; item++) {
      const row = rows[start + item];
      const rowWeight = rowWeights[row];
      const response = responses[row] - origin;
      const amount = rowWeight * response;
      indexes[item] = row;
      weights[item] = rowWeight;
      amounts[item] = amount;
      weight += rowWeight;
      total += amount;
      squares += amount * response;
    }
    totals[0] = total;
    node.slotCount = 1;
    node.weight = weight;
    node.origin = origin;
    node.score = (total * total) / weight;
    node.perfectScore = NEARLY * squares;
    node.isPure = squares === 0;
  };

  const load = (start: number, end: number): void => {
    runsEnd = 0;
    node.rowCount = end - start;
    node.isOneGroup = groupOfRow[rows[start]] === groupOfRow[rows[end - 1]];
    if (classCount > 0) loadClasses(start, end - start);
    else loadResponses(start, end - start);
  };

  /** Makes one item of each group and class, whose rows are neighbours: partitioning keeps or reverses their order. */
  const mergeRuns = (): number => {
    if (runsEnd > 0) return runsEnd;
    const count = node.rowCount;
    let run = firstRun;
    for (let item = 0; item < count; run++) {
      const first = item;
      const group = groupOfRow[indexes[item]];
      const slot = slots[item];
      let amount = 0;
      let weight = 0;
      do {
        amount += amounts[item];
        if (classCount === 0) weight += weights[item];
        item++;
      } while (item < count && slots[item] === slot && groupOfRow[indexes[item]] === group);
      indexes[run] = group;
      slots[run] = slot;
      amounts[run] = amount;
      if (classCount === 0) weights[run] = weight;
      rowCounts[run] = item - first;
    }
    runsEnd = run;
    return run;
  };

  const gather = (column: number): boolean => {
    const from = isGrouped[column] ? firstRun : 0;
    const to = isGrouped[column] ? mergeRuns() : node.rowCount;
    const isRowwise = !isGrouped[column] && to < sparseRows;
    const start = isRowwise ? rowwiseStarts[column] : starts[column];
    const stride = isRowwise ? rowwiseStride : 1;
    let lowest = HIGHEST_KEY | 0;
    let highest = missingKey | 0;
    let missing = 0;
    for (let item = from; item < to; item++) {
      const key = keys[(start + Math.imul(indexes[item], stride)) | 0];
      itemKeys[item] = key;
      if (key > highest) highest = key;
      if (key >= lowest) continue;
      if (key === missingKey) missing = 1;
      else lowest = key;
    }
    gathered.from = from;
    gathered.to = to;
    gathered.lowest = lowest;
    gathered.highest = highest;
    gathered.hasMissing = missing === 1;
    return highest !== missingKey && (lowest < highest || missing === 1);
  };

  const partition = ({ column, cut, missingLeft }: Split, target: number): number => {
    const count = node.rowCount;
    const byGroup = isGrouped[column];
    const isRowwise = !byGroup && count < sparseRows;
    const start = isRowwise ? rowwiseStarts[column] : starts[column];
    const stride = isRowwise ? rowwiseStride : 1;
    const wrap = missingLeft ? 0 : 1;
    const limit = (cut - wrap) | 0;
    let left = target | 0;
    let right = (target + count - 1) | 0;
    for (let item = 0; item < count; item++) {
      const row = indexes[item];
      const key = keys[(start + (byGroup === 1 ? groupOfRow[row] : Math.imul(row, stride))) | 0];
      const goesLeft = +(((key - wrap) | 0) <= limit);
      rows[left] = row;
      rows[right] = row;
      left = (left + goesLeft) | 0;
      right = (right + goesLeft - 1) | 0;
    }
    return left - target;
  };

  return { node, gathered, itemKeys, slots, amounts, weights, rowCounts, labelOfSlot, totals, load, gather, partition };
}
