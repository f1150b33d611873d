import type { Dataset, Learner, Run, Target } from "@/lib/learning/learner";
import { type Random, seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import { checkedWeights, checkPositive, checkWhole } from "../checks";
import { MOST_BUCKETS } from "./cart/best-splitter";
import { keyedTable } from "./cart/keyed-table";
import { treeGrower } from "./cart/tree-grower";
import { trainingColumns } from "./columns";
import { leafAdder, predictTrees } from "./predict-trees";
import { ABSENT_SCORE, featureImportance, type GrownTree, scaleToSum, type Tree, type TreeModel } from "./tree-model";
import { predictMedian } from "./weighted-median";

interface AdaBoostSettings {
  rounds: number;
  learningRate: number;
  /** 0 is 1 for classes, and 3 for regression. */
  maxDepth: number;
  /** For regression: whether to take the trees' weighted median, or their mean, which TreeSHAP can explain. */
  median: boolean;
}

/** Draws as many rows as have weight, in proportion to it, and counts how often each came up. */
function drawByWeight(weights: Float64Array, random: Random): Float64Array {
  // Sums of exponential gaps are sorted uniform draws, so one pass places them all.
  const gaps = new Float64Array(weights.filter((weight) => weight > 0).length + 1).map(() => -Math.log(1 - random()));
  scaleToSum(gaps);
  let [draw, point, passed] = [0, gaps[0], 0];
  return weights.map((weight) => {
    const before = draw;
    passed += weight;
    while (point < passed && draw < gaps.length - 1) point += gaps[++draw];
    return draw - before;
  });
}

/** Turns each leaf's class shares into one vote for its commonest class. */
function castVotes({ leaves, width }: Tree): void {
  for (let first = 0; first < leaves.length; first += width) {
    const shares = leaves.subarray(first, first + width);
    const winner = shares.indexOf(Math.max(...shares));
    shares.fill(0)[winner] = 1;
  }
}

/** From 0 to 1 for each row: whether the vote is wrong, or the error as a share of the largest. */
function lossesOf(tree: Tree, values: Float32Array[], target: Target, weights: Float64Array): Float64Array {
  const scores = new Float64Array(weights.length * tree.width);
  leafAdder({ trees: [tree], values, scores, outputCount: tree.width }, weights.length)(0, weights.length);
  if (target.task === "classification")
    return weights.map((_, row) => 1 - scores[row * tree.width + target.labels[row]]);
  const errors = scores.map((score, row) => (weights[row] > 0 ? Math.abs(score - target.values[row]) : 0));
  const largest = errors.reduce((most, error) => Math.max(most, error), Number.MIN_VALUE);
  return errors.map((error) => error / largest);
}

async function fitAdaBoost(data: Dataset, settings: AdaBoostSettings, run: Run): Promise<TreeModel> {
  const { rounds, learningRate } = settings;
  checkWhole("rounds", rounds, 1);
  checkPositive("learningRate", learningRate, 10);
  checkWhole("maxDepth", settings.maxDepth, 0);
  const { target } = data;
  const isRegression = target.task === "regression";
  const weights = scaleToSum(checkedWeights(data));
  const { columns, values } = trainingColumns(data, weights, run.seed);
  const table = keyedTable(values, target, true);
  const grow = treeGrower(table, {
    maxDepth: settings.maxDepth || (isRegression ? 3 : 1),
    minLeafRows: 1,
    minSplitRows: 2,
    columnsPerSplit: columns.length,
    bucketCount: MOST_BUCKETS,
  });
  const present = new Set(isRegression ? [0] : target.labels.filter((_, row) => weights[row] > 0));
  const rivals = Math.max(1, present.size - 1);
  const grown: GrownTree[] = [];
  const says: number[] = [];
  const takesMedian = isRegression && settings.median;
  for (let round = 0; round < rounds; round++) {
    const random = seededRandom(run.seed, round);
    const sample = isRegression ? drawByWeight(weights, random) : weights;
    const { tree, gains } = grow(
      sample.map((_, row) => sample[table.order[row]]),
      random,
    );
    if (!isRegression) castVotes(tree);
    const losses = lossesOf(tree, values, target, weights);
    const error = losses.reduce((total, loss, row) => total + loss * weights[row], 0);
    const earned = learningRate * Math.log((rivals * (1 - error)) / error);
    // A perfect tree ends the search, and so does one no better than chance, which is kept only if it is the first.
    const isLast = !(earned > 0 && earned < Infinity);
    if (isLast && error > 0 && round > 0) break;
    const say = isLast ? 1 : earned;
    if (!takesMedian) tree.leaves = tree.leaves.map((value) => say * value);
    grown.push({ tree, gains: scaleToSum(gains, say) });
    says.push(say);
    if (isLast) break;
    for (let row = 0; row < weights.length; row++) weights[row] *= Math.exp(say * (losses[row] - 1));
    scaleToSum(weights);
    run.progress(round / rounds);
  }
  run.progress(1);
  const featureCount = data.table.features.length;
  return {
    featureCount,
    columns,
    trees: grown.map(({ tree }) => tree),
    base: new Float64Array(Math.max(1, table.classCount)).map((_, output) => (present.has(output) ? 0 : ABSENT_SCORE)),
    // For classes, this turns shares of the vote into the probabilities that scikit-learn gives.
    scale: (isRegression ? 1 : (rivals + 1) / rivals ** 2) / sum(says),
    ...(takesMedian && { medianWeights: Float64Array.from(says) }),
    link: isRegression ? "identity" : "softmax",
    importance: featureImportance(grown, columns, featureCount),
  };
}

/** SAMME (Zhu et al. 2009) for classes, and AdaBoost.R2 with linear loss (Drucker 1997) for regression. */
export const adaBoost: Learner<AdaBoostSettings, TreeModel> = {
  tasks: ["classification", "regression"],
  defaults: { rounds: 50, learningRate: 1, maxDepth: 0, median: true },
  fit: fitAdaBoost,
  predict: async (model, table, run) =>
    model.medianWeights ? predictMedian(model, model.medianWeights, table) : predictTrees(model, table, run),
};
