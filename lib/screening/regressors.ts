import type { SearchSpace } from "@/lib/learning/tuning/search-space";
import type { Member } from "@/lib/learning/voting";

const among = (...choices: unknown[]): SearchSpace[string] => ({ choices });

/** The publication's twelve. It does not print its grids: these go with each learner's default, which is tried too. */
export const REGRESSORS = {
  linear: { learner: "linear", grid: null },
  ridge: { learner: "ridge", grid: { penalty: among(0.1, 10, 100) } },
  lasso: { learner: "lasso", grid: { penalty: among(0.0003, 0.003, 0.03) } },
  "elastic-net": { learner: "elastic-net", grid: { penalty: among(0.001, 0.01, 0.1), lassoShare: among(0.2, 0.8) } },
  huber: { learner: "huber", grid: { threshold: among(1.1, 2) } },
  svm: { learner: "svm", grid: { cost: among(0.03, 0.2) } },
  "random-forest": { learner: "random-forest", grid: { minLeafRows: among(4, 16) } },
  "extra-trees": { learner: "extra-trees", grid: { minLeafRows: among(4, 16) } },
  // Friedman's plain gradient boosting: shallow trees with no penalty.
  "gradient-boosting": {
    learner: "boosted-depthwise",
    settings: { learningRate: 0.1, maxDepth: 3, l2: 0, minLeafCurvature: 0 },
    grid: { learningRate: among(0.03), maxDepth: among(2, 4) },
  },
  "boosted-depthwise": { learner: "boosted-depthwise", grid: { learningRate: among(0.05), maxDepth: among(2, 5) } },
  "boosted-leafwise": { learner: "boosted-leafwise", grid: { learningRate: among(0.03), maxLeaves: among(4, 16) } },
  "boosted-symmetric": {
    learner: "boosted-symmetric",
    settings: { rounds: 100 },
    grid: { learningRate: among(0.03), maxDepth: among(3, 5) },
  },
} satisfies Record<string, Member & { grid: SearchSpace | null }>;

export type RegressorName = keyof typeof REGRESSORS;
