import { type Random, seededRandom } from "@/lib/numerics/random";
import { ROOT, TreeBuilder, thresholdBetween } from "../tree-builder";
import type { GrownTree, Tree } from "../tree-model";
import { bestSplitter } from "./best-splitter";
import { HIGHEST_KEY, type KeyedTable, valueOfKey } from "./keyed-table";
import { nodeSample } from "./node-sample";
import { randomSplitter } from "./random-splitter";
import { Split } from "./split";

const REHEARSAL_ROWS = 64;

export interface GrowthRules {
  /** 0 is no limit. */
  maxDepth: number;
  minLeafRows: number;
  minSplitRows: number;
  columnsPerSplit: number;
  /** A power of two, or 0 for random thresholds. */
  bucketCount: number;
}

/**
 * Returns a function that grows a classification or regression tree (Breiman et al. 1984), always in the same memory.
 * Its weights follow the table's order, and rows of weight 0 are left out.
 *
 * The hot loops here and in boosting are closures over their arrays, not methods: V8 compiles the arrays of a closure
 * that is made only once on a thread as constants, and drops most of the checks on each access.
 */
export function treeGrower(
  table: KeyedTable,
  rules: GrowthRules,
): (weights: Float64Array, random: Random) => GrownTree {
  const { starts, distinct, isGrouped, classCount } = table;
  const { maxDepth, minLeafRows, columnsPerSplit, bucketCount } = rules;
  const fewestRows = Math.max(rules.minSplitRows, 2 * minLeafRows);
  const rowCount = table.order.length;
  // A node's rows lie in one half, and its children's at the same place in the other.
  const rows = new Int32Array(2 * rowCount);
  const rowWeights = new Float64Array(rowCount);
  const sample = nodeSample(table, rows, rowWeights);
  const { node, gathered, labelOfSlot, totals, load, gather, partition } = sample;
  const best = new Split();
  const tryColumn =
    bucketCount > 0 ? bestSplitter(sample, best, minLeafRows, bucketCount) : randomSplitter(sample, best, minLeafRows);
  const builder = new TreeBuilder(rowCount, Math.max(1, classCount));
  const cuts = new Int32Array(2 * rowCount);
  const deck = new Int32Array(isGrouped.length);
  // Nodes are visited from left to right, so a column found constant is so for every node that ends by here.
  const constantUntil = new Int32Array(deck.length);
  // All the pure leaves of a class are stored as one.
  const pureLeaves = new Int32Array(classCount);
  const gains = new Float64Array(deck.length);
  const pending: number[] = [];

  // As in scikit-learn, a constant column uses up a draw, but drawing goes on until one column varies.
  const search = (end: number, random: Random): void => {
    let hasVaried = false;
    for (let drawn = 0; drawn < deck.length && (drawn < columnsPerSplit || !hasVaried); drawn++) {
      const pick = drawn + ((random() * (deck.length - drawn)) | 0);
      const column = deck[pick];
      deck[pick] = deck[drawn];
      deck[drawn] = column;
      if ((node.isOneGroup && isGrouped[column]) || constantUntil[column] >= end) continue;
      if (!gather(column)) {
        constantUntil[column] = end;
        continue;
      }
      hasVaried = true;
      tryColumn(column, random);
      // Where training met no missing value, a later one follows the majority.
      if (best.column === column && !gathered.hasMissing) best.missingLeft = 2 * best.leftWeight > node.weight;
      if (best.score >= node.perfectScore) return;
    }
  };

  const addLeaf = (place: number): void => {
    if (classCount === 0) builder.leaves[builder.addLeaf(place)] = node.origin + totals[0] / node.weight;
    else if (node.isPure && pureLeaves[labelOfSlot[0]] >= 0) builder.reuseLeaf(place, pureLeaves[labelOfSlot[0]]);
    else {
      const leaf = builder.addLeaf(place);
      for (let slot = 0; slot < node.slotCount; slot++) {
        builder.leaves[leaf * classCount + labelOfSlot[slot]] = totals[slot] / node.weight;
      }
      if (node.isPure) pureLeaves[labelOfSlot[0]] = leaf;
    }
  };

  const visitNext = (random: Random): void => {
    const end = pending.pop() as number;
    const start = pending.pop() as number;
    const depth = pending.pop() as number;
    const place = pending.pop() as number;
    const half = (depth & 1) * rowCount;
    load(half + start, half + end);
    best.column = -1;
    best.score = -1;
    if (!node.isPure && end - start >= fewestRows && (maxDepth === 0 || depth < maxDepth)) search(end, random);
    if (best.column < 0) {
      addLeaf(place);
      return;
    }
    gains[best.column] += Math.max(0, best.score - node.score);
    cuts[2 * builder.splitCount] = best.cut;
    cuts[2 * builder.splitCount + 1] = best.nextKey;
    const left = builder.addSplit(place, best.column, Infinity, best.missingLeft, best.leftWeight / node.weight);
    const middle = start + partition(best, rowCount - half + start);
    pending.push(left + 1, depth + 1, middle, end, left, depth + 1, start, middle);
  };

  // Looking all thresholds up at the end lets their cache misses overlap.
  const fillThresholds = ({ splits, thresholds }: Tree): void => {
    for (let split = 0; split < thresholds.length; split++) {
      const cut = cuts[2 * split];
      const before = starts[splits[3 * split] >> 1] - 1;
      if (cut === HIGHEST_KEY) continue;
      if (bucketCount === 0) thresholds[split] = valueOfKey(cut);
      else thresholds[split] = thresholdBetween(distinct[before + cut], distinct[before + cuts[2 * split + 1]]);
    }
  };

  const listRows = (): number => {
    let count = 0;
    for (let row = 0; row < rowCount; row++) {
      rows[count] = row;
      count += +(rowWeights[row] > 0);
    }
    return count;
  };

  const grow = (weights: Float64Array, random: Random): GrownTree => {
    rowWeights.set(weights);
    for (let column = 0; column < deck.length; column++) deck[column] = column;
    constantUntil.fill(0);
    pureLeaves.fill(-1);
    gains.fill(0);
    pending.push(ROOT, 0, 0, listRows());
    while (pending.length > 0) visitNext(random);
    const tree = builder.finish(0);
    fillThresholds(tree);
    return { tree, gains: gains.slice() };
  };

  // A function that V8 first compiles in the middle of a long loop falls back to the interpreter on every later exit
  // from that loop. A throwaway tree on a few rows shows it all of the code first.
  const few = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row += Math.ceil(rowCount / REHEARSAL_ROWS)) few[row] = 1;
  grow(few, seededRandom(0));
  return grow;
}
