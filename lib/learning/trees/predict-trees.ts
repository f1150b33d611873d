import type { FeatureTable, Run } from "@/lib/learning/learner";
import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { columnValues } from "./columns";
import { rootOf, type Tree, type TreeModel } from "./tree-model";

/** A batch's slice of a column stays in the cache, yet most splits of a deep tree still get several rows. */
const MOST_BATCH_ROWS = 32_768;

/** Moves rows `start` to `end` to the place from `target` on, those that go left first. Returns how many do. */
function partition(rows: Int32Array, start: number, end: number, target: number, split: Route): number {
  const { values, threshold, missingLeft } = split;
  let left = target;
  let right = target + end - start - 1;
  for (let index = start; index < end; index++) {
    const row = rows[index];
    const goesLeft = missingLeft ? 1 - +(values[row] > threshold) : +(values[row] <= threshold);
    // Writing to both ends spares a branch that the processor cannot foresee.
    rows[left] = row;
    rows[right] = row;
    left += goesLeft;
    right += goesLeft - 1;
  }
  return left - target;
}

interface Route {
  values: Float32Array;
  threshold: number;
  missingLeft: boolean;
}

/** Adds each tree's leaves to the scores of rows `from` to `to`, sending the rows down a tree together. */
export function addLeaves(
  { trees, values, scores, outputCount }: Omit<Prediction, "batchRows">,
  from: number,
  to: number,
): void {
  const count = to - from;
  // A node's rows lie in one half, and its children's at the same place in the other.
  const rows = new Int32Array(2 * count);
  const pending: number[] = [];
  for (const tree of trees) {
    const { splits, thresholds, leaves, width, firstOutput } = tree;
    for (let index = 0; index < count; index++) rows[index] = from + index;
    pending.push(rootOf(tree), 0, count);
    while (pending.length > 0) {
      const end = pending.pop() as number;
      const start = pending.pop() as number;
      const node = pending.pop() as number;
      if (node < 0) {
        for (let output = 0; output < width; output++) {
          const value = leaves[~node * width + output];
          if (value === 0) continue;
          for (let index = start; index < end; index++)
            scores[rows[index] * outputCount + firstOutput + output] += value;
        }
        continue;
      }
      const test = splits[3 * node];
      const target = start < count ? start + count : start - count;
      const route = { values: values[test >> 1], threshold: thresholds[node], missingLeft: (test & 1) === 1 };
      const leftCount = partition(rows, start, end, target, route);
      if (leftCount < end - start) pending.push(splits[3 * node + 2], target + leftCount, target + end - start);
      if (leftCount > 0) pending.push(splits[3 * node + 1], target, target + leftCount);
    }
  }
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
  prepare: (input) => (batch) => {
    const rowCount = input.scores.length / input.outputCount;
    addLeaves(input, batch * input.batchRows, Math.min(rowCount, (batch + 1) * input.batchRows));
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

export function softmaxRows(scores: Float64Array, outputCount: number): void {
  for (let first = 0; first < scores.length; first += outputCount) {
    const end = first + outputCount;
    let [highest, sum] = [-Infinity, 0];
    for (let cell = first; cell < end; cell++) highest = Math.max(highest, scores[cell]);
    for (let cell = first; cell < end; cell++) {
      scores[cell] = Math.exp(scores[cell] - highest);
      sum += scores[cell];
    }
    for (let cell = first; cell < end; cell++) scores[cell] /= sum;
  }
}

export function checkStartScores(startScores: Float64Array | undefined, rowCount: number, outputCount: number): void {
  if (startScores && (startScores.length !== rowCount * outputCount || !startScores.every(Number.isFinite))) {
    throw new Error(`Expected ${outputCount} finite starting scores for each of ${rowCount} rows.`);
  }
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
    batchRows: Math.ceil(rowCount / taskCount),
  };
  spread(predictionJob, input, { taskCount, threads, progress: run.progress });
  const scores = new Float64Array(input.scores);
  for (let cell = 0; cell < scores.length; cell++) {
    scores[cell] = model.base[cell % outputCount] + model.scale * scores[cell] + (startScores ? startScores[cell] : 0);
  }
  if (model.link === "softmax") softmaxRows(scores, outputCount);
  return scores;
}
