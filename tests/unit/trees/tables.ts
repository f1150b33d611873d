import type { Dataset, FeatureTable, Learner, Run } from "@/lib/learning/learner";
import { adaBoost } from "@/lib/learning/trees/ada-boost";
import { boostedDepthwise, boostedLeafwise, boostedSymmetric } from "@/lib/learning/trees/boosters";
import { decisionTree, extraTrees, randomForest } from "@/lib/learning/trees/forests";
import type { TreeModel } from "@/lib/learning/trees/tree-model";
import { seededRandom } from "@/lib/numerics/random";
import { silent } from "@/lib/threads/progress";

export type TreeLearner = Learner<object, TreeModel>;

export const RUN: Run = { seed: 1, threads: 1, progress: silent };
export const BOOSTERS = Object.entries({ boostedDepthwise, boostedLeafwise, boostedSymmetric });
export const LEARNERS: [string, TreeLearner][] = [
  ...Object.entries({ decisionTree, randomForest, extraTrees, adaBoost }),
  ...BOOSTERS,
];

export function train(learner: TreeLearner, data: Dataset, settings = {}, run = RUN) {
  return learner.fit(data, { ...learner.defaults, ...settings }, run);
}

export async function fitAndPredict(learner: TreeLearner, data: Dataset, table = data.table, settings = {}) {
  return learner.predict(await train(learner, data, settings), table, RUN);
}

export function tableOf(...columns: ArrayLike<number>[]): FeatureTable {
  const features = columns.map((values, index) => ({ name: `x${index}`, values: Float32Array.from(values) }));
  return { rowCount: columns[0].length, features };
}

export function classes(labels: ArrayLike<number>, classCount: number) {
  return { task: "classification" as const, labels: Int32Array.from(labels), classCount };
}

export function response(values: ArrayLike<number>) {
  return { task: "regression" as const, values: Float64Array.from(values) };
}

export const column = (length: number, value: (row: number) => number) =>
  Array.from({ length }, (_, row) => value(row));
export const names = (count: number) => Array.from({ length: count }, (_, index) => `c${index}`);

/** Two continuous features (one with gaps), three that are fixed by a row's site, and a categorical one. */
export function mixedData(rowCount: number, classCount = 0, seed = 1): Dataset {
  const random = seededRandom(seed);
  const [a, b] = [column(rowCount, random), column(rowCount, random)];
  const site = column(rowCount, () => Math.floor(random() * 8));
  const kind = column(rowCount, () => Math.floor(random() * 5));
  const table = tableOf(
    a,
    b.map((value) => (random() < 0.1 ? NaN : value)),
    site.map((value) => value % 3),
    site.map((value) => (value === 5 ? NaN : value >> 1)),
    site.map((value) => (value * 5) % 8),
    kind,
  );
  table.features[5].categories = names(5);
  const signal = column(
    rowCount,
    (row) => (2 * a[row] + b[row] * (site[row] % 3) + (kind[row] % 2) + random() / 4) / 5.25,
  );
  const labels = signal.map((value) => Math.floor(value * classCount));
  return { table, target: classCount > 0 ? classes(labels, classCount) : response(signal) };
}

export function largestGap(first: ArrayLike<number>, second: ArrayLike<number>) {
  if (first.length !== second.length) return Infinity;
  return Array.from(first).reduce((most, value, index) => Math.max(most, Math.abs(value - second[index])), 0);
}

/** The mean squared error, of class probabilities too. */
export function squaredError(predicted: Float64Array, { table, target }: Dataset) {
  const truth = (cell: number) =>
    target.task === "regression"
      ? target.values[cell]
      : +(target.labels[Math.floor(cell / target.classCount)] === cell % target.classCount);
  return predicted.reduce((sum, value, cell) => sum + (value - truth(cell)) ** 2, 0) / table.rowCount;
}
