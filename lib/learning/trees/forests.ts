import type { Dataset, Learner, Run } from "@/lib/learning/learner";
import { type Random, seededRandom } from "@/lib/numerics/random";
import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared } from "@/lib/threads/shared-arrays";
import { checkedWeights, checkPositive, checkWhole } from "../checks";
import { MOST_BUCKETS } from "./cart/best-splitter";
import { type KeyedTable, keyedTable } from "./cart/keyed-table";
import { type GrowthRules, treeGrower } from "./cart/tree-grower";
import { trainingColumns } from "./columns";
import { predictTrees } from "./predict-trees";
import { rowsWithWeight } from "./ranks";
import { featureImportance, type GrownTree, scaleToSum, type TreeModel } from "./tree-model";

interface TreeSettings {
  /** 0 is no limit. */
  maxDepth: number;
  minLeafRows: number;
  minSplitRows: number;
  /** The share of the columns tried at each split. 0 is their square root for classes, and all for regression. */
  featureShare: number;
}

interface ForestSettings extends TreeSettings {
  treeCount: number;
  /** Whether each tree learns from rows drawn with replacement. */
  bootstrap: boolean;
}

/** Averaging hides what a single tree would gain from finer thresholds near its root. */
const FOREST_BUCKETS = 256;

/** A thread grows its first forest fastest (see `treeGrower`), so it hands later long ones to a new thread. */
let hasGrownBefore = false;
const LONG_JOB_OPERATIONS = 3e8;

interface Planting {
  table: KeyedTable;
  rules: GrowthRules;
  weights: Float64Array;
  bootstrap: boolean;
  seed: number;
}

/** A row drawn three times counts as one row of three times the weight. */
function bootstrapper(weights: Float64Array): (random: Random) => Float64Array {
  const candidates = rowsWithWeight(weights);
  const counts = new Uint8Array(candidates.length);
  const drawn = new Float64Array(weights.length);
  return (random) => {
    counts.fill(0);
    for (let draw = 0; draw < counts.length; draw++) counts[(random() * counts.length) | 0]++;
    for (let index = 0; index < counts.length; index++)
      drawn[candidates[index]] = counts[index] * weights[candidates[index]];
    return drawn;
  };
}

export const forestJob: Job<Planting, GrownTree> = {
  worker: "forest",
  prepare({ table, rules, weights, bootstrap, seed }) {
    const grow = treeGrower(table, rules);
    const drawRows = bootstrapper(weights);
    return (tree) => {
      const random = seededRandom(seed, tree);
      return grow(bootstrap ? drawRows(random) : weights, random);
    };
  },
};

async function fitForest(data: Dataset, settings: ForestSettings, run: Run, bucketCount: number): Promise<TreeModel> {
  const { treeCount, bootstrap, maxDepth, minLeafRows, minSplitRows, featureShare } = settings;
  checkWhole("treeCount", treeCount, 1);
  checkWhole("maxDepth", maxDepth, 0);
  checkWhole("minLeafRows", minLeafRows, 1);
  checkWhole("minSplitRows", minSplitRows, 2);
  if (featureShare !== 0) checkPositive("featureShare", featureShare, 1);
  const weights = checkedWeights(data);
  const { columns, values } = trainingColumns(data, weights, run.seed);
  const table = keyedTable(values, data.target, bucketCount > 0);
  const usualCount = table.classCount > 0 ? Math.sqrt(columns.length) : columns.length;
  const columnsPerSplit = Math.max(1, Math.floor(featureShare * columns.length || usualCount));
  const planting: Planting = {
    table,
    rules: { maxDepth, minLeafRows, minSplitRows, columnsPerSplit, bucketCount },
    weights: shared(weights.map((_, row) => weights[table.order[row]])),
    bootstrap,
    seed: run.seed,
  };
  const operations = 2 * treeCount * columnsPerSplit * weights.length * Math.log2(weights.length);
  const threads = threadsWorthStarting(operations, run.threads);
  const callerRests = hasGrownBefore && operations > LONG_JOB_OPERATIONS;
  hasGrownBefore = true;
  const grown = spread(forestJob, planting, { taskCount: treeCount, threads, progress: run.progress, callerRests });
  for (const { gains } of grown) scaleToSum(gains);
  const featureCount = data.table.features.length;
  return {
    featureCount,
    columns,
    trees: grown.map(({ tree }) => tree),
    base: new Float64Array(Math.max(1, table.classCount)),
    scale: 1 / treeCount,
    link: "identity",
    importance: featureImportance(grown, columns, featureCount),
  };
}

const FULLY_GROWN = { maxDepth: 0, minLeafRows: 1, minSplitRows: 2 };

export const decisionTree: Learner<TreeSettings, TreeModel> = {
  tasks: ["classification", "regression"],
  defaults: { ...FULLY_GROWN, featureShare: 1 },
  fit: (data, settings, run) => fitForest(data, { ...settings, treeCount: 1, bootstrap: false }, run, MOST_BUCKETS),
  predict: predictTrees,
};

/** Breiman 2001. */
export const randomForest: Learner<ForestSettings, TreeModel> = {
  tasks: ["classification", "regression"],
  defaults: { ...FULLY_GROWN, featureShare: 0, treeCount: 100, bootstrap: true },
  fit: (data, settings, run) => fitForest(data, settings, run, FOREST_BUCKETS),
  predict: predictTrees,
};

/** Geurts, Ernst and Wehenkel 2006. */
export const extraTrees: Learner<ForestSettings, TreeModel> = {
  ...randomForest,
  defaults: { ...randomForest.defaults, bootstrap: false },
  fit: (data, settings, run) => fitForest(data, settings, run, 0),
};
