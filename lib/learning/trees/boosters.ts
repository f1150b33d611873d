import type { Dataset, Learner, Run } from "@/lib/learning/learner";
import { fitBoosted } from "./boosting/fit-boosted";
import type { BoostingSettings, Growth } from "./boosting/settings";
import { predictTrees } from "./predict-trees";
import type { TreeModel } from "./tree-model";

/**
 * With `startScores` (row by row: each class's log probability, or the response), the trees learn only what another
 * model missed. Prediction then needs that model's scores for the new rows.
 */
interface Booster extends Learner<BoostingSettings, TreeModel> {
  fit(data: Dataset, settings: BoostingSettings, run: Run, startScores?: Float64Array): Promise<TreeModel>;
  predict: typeof predictTrees;
}

const COMMON = { rounds: 100, rowShare: 1, featureShare: 1, patience: 0, validationShare: 0.1 };

function booster(growth: Growth, defaults: BoostingSettings): Booster {
  return {
    tasks: ["classification", "regression"],
    defaults,
    fit: async (data, settings, run, startScores) => fitBoosted(data, { ...settings, growth }, run, startScores),
    predict: predictTrees,
  };
}

/** XGBoost's defaults. */
export const boostedDepthwise = booster("depthwise", {
  ...COMMON,
  learningRate: 0.3,
  maxDepth: 6,
  minLeafRows: 1,
  minLeafCurvature: 1,
  l2: 1,
});

/** LightGBM's defaults. */
export const boostedLeafwise = booster("leafwise", {
  ...COMMON,
  learningRate: 0.1,
  maxDepth: 0,
  maxLeaves: 31,
  minLeafRows: 20,
  minLeafCurvature: 0.001,
  l2: 0,
});

/** CatBoost's depth and penalty. Its 1,000 rounds at 0.03 become 300 at 0.1, which go as far in less time. */
export const boostedSymmetric = booster("symmetric", {
  ...COMMON,
  rounds: 300,
  learningRate: 0.1,
  maxDepth: 6,
  minLeafRows: 1,
  minLeafCurvature: 0,
  l2: 3,
});
