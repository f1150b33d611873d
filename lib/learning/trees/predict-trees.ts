import type { FeatureTable, Run } from "@/lib/learning/learner";
import { softmaxRows } from "@/lib/learning/probabilities";
import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { columnValues } from "./columns";
import { rootOf, type Tree, type TreeModel } from "./tree-model";

/** A batch's slice of a column stays in the cache, yet most splits of a deep tree still get several rows. */
const MOST_BATCH_ROWS = 32_768;

type Scoring = Omit<Prediction, "batchRows">;

/** Returns a function that adds each tree's leaves to the scores of some rows, sending them down a tree together. */
export function leafAdder(
  { trees, values, scores, outputCount }: Scoring,
  mostRows: number,
): (from: number, to: number) => void {
  // A node's rows lie in one half, and its children's at the same place in the other.
  const rows = new Int32Array(2 * mostRows);
  const pending: number[] = [];

  /** Writes rows to the place from `target` on, those that go left first, and returns where the others begin. */
  const partition = (
    { splits, thresholds }: Tree,
    node: number,
    start: number,
    end: number,
    target: number,
  ): number => {
    const column = values[splits[3 * node] >> 1];
    const missingLeft = splits[3 * node] & 1;
    const threshold = thresholds[node];
    let left = target | 0;
    let right = (target + end - start - 1) | 0;
    for (let index = start; index < end; index++) {
      const row = rows[index];
      const value = column[row];
      const goesLeft = +(value <= threshold) | (missingLeft & +Number.isNaN(value));
      // Writing to both ends spares a branch that the processor cannot foresee.
      rows[left] = row;
      rows[right] = row;
      left = (left + goesLeft) | 0;
      right = (right + goesLeft - 1) | 0;
    }
    return left;
  };

  const addLeaf = ({ leaves, width, firstOutput }: Tree, leaf: number, start: number, end: number): void => {
    for (let output = 0; output < width; output++) {
      const value = leaves[leaf * width + output];
      if (value === 0) continue;
      for (let index = start; index < end; index++) scores[rows[index] * outputCount + firstOutput + output] += value;
    }
  };

  const visitNext = (tree: Tree): void => {
    const end = pending.pop() as number;
    const start = pending.pop() as number;
    const node = pending.pop() as number;
    if (node < 0) {
      addLeaf(tree, ~node, start, end);
      return;
    }
    const target = start < mostRows ? start + mostRows : start - mostRows;
    const middle = partition(tree, node, start, end, target);
    if (middle < target + end - start) pending.push(tree.splits[3 * node + 2], middle, target + end - start);
    if (middle > target) pending.push(tree.splits[3 * node + 1], target, middle);
  };

  const listRows = (from: number, to: number): void => {
    for (let row = from; row < to; row++) rows[row - from] = row;
  };

  return (from, to) => {
    for (const tree of trees) {
      listRows(from, to);
      pending.push(rootOf(tree), 0, to - from);
      while (pending.length > 0) visitNext(tree);
    }
  };
}

interface Prediction {
  trees: Tree[];
  values: Float32Array[];
  scores: Float64Array;
  outputCount: number;
  batchRows: number;
}

export const predictionJob: Job<Prediction, void> = {
  worker: "tree-prediction",
  prepare({ batchRows, ...scoring }) {
    const rowCount = scoring.scores.length / scoring.outputCount;
    const addLeaves = leafAdder(scoring, batchRows);
    return (batch) => addLeaves(batch * batchRows, Math.min(rowCount, (batch + 1) * batchRows));
  },
};

/** Deep trees go to shared memory. Shallow ones cost less to copy. */
export function sharedTrees(trees: Tree[]): Tree[] {
  return trees.map((tree) => {
    if (tree.thresholds.length < 1000) return tree;
    const { splits, thresholds, leftShares, leaves } = tree;
    return {
      ...tree,
      splits: shared(splits),
      thresholds: shared(thresholds),
      leftShares: shared(leftShares),
      leaves: shared(leaves),
    };
  });
}

export function checkStartScores(startScores: Float64Array | undefined, rowCount: number, outputCount: number): void {
  if (startScores && (startScores.length !== rowCount * outputCount || !startScores.every(Number.isFinite))) {
    throw new Error(`Expected ${outputCount} finite starting scores for each of ${rowCount} rows.`);
  }
}

function totalScores(sums: Float64Array, { base, scale }: TreeModel, startScores?: Float64Array): Float64Array {
  const scores = startScores ? new Float64Array(startScores) : new Float64Array(sums.length);
  for (let cell = 0; cell < scores.length; cell++) scores[cell] += base[cell % base.length] + scale * sums[cell];
  return scores;
}

/** `startScores`, row by row, are for a booster that was fitted with such scores. */
export async function predictTrees(
  model: TreeModel,
  table: FeatureTable,
  run: Run,
  startScores?: Float64Array,
): Promise<Float64Array> {
  const { rowCount } = table;
  const outputCount = model.base.length;
  checkStartScores(startScores, rowCount, outputCount);
  const stepsPerRow = model.trees.reduce((sum, tree) => sum + Math.log2(2 + tree.thresholds.length), 0);
  const threads = threadsWorthStarting(2 * rowCount * stepsPerRow, run.threads);
  const taskCount = threads * Math.ceil(rowCount / threads / MOST_BATCH_ROWS);
  const values = columnValues(model, table);
  const input: Prediction = {
    trees: threads > 1 ? sharedTrees(model.trees) : model.trees,
    values: threads > 1 ? values.map(shared) : values,
    scores: sharedArray(Float64Array, rowCount * outputCount),
    outputCount,
    batchRows: Math.ceil(rowCount / Math.max(1, taskCount)),
  };
  spread(predictionJob, input, { taskCount, threads, progress: run.progress });
  const scores = totalScores(input.scores, model, startScores);
  if (model.link === "softmax") softmaxRows(scores, outputCount);
  return scores;
}
