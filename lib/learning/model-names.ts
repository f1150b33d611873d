// Pages import this file, so it imports nothing.

/** The learners that can grade buildings, as `--model` spells them. */
export const MODEL_NAMES = [
  "network",
  "random-forest",
  "extra-trees",
  "decision-tree",
  "knn",
  "boosted-depthwise",
  "boosted-leafwise",
  "boosted-symmetric",
  "adaboost",
  "svm",
  "logistic",
  "lda",
  "qda",
  "naive-bayes",
  "voting",
  "majority",
] as const;

export type ModelName = (typeof MODEL_NAMES)[number];

/** Those, and the ones that only predict quantities. */
export type LearnerName = ModelName | "linear" | "ridge" | "lasso" | "elastic-net" | "huber";

export const MODEL_TITLES: Record<LearnerName, string> = {
  network: "Neural network",
  "random-forest": "Random forest",
  "extra-trees": "Extra trees",
  "decision-tree": "Decision tree",
  knn: "Nearest neighbours",
  "boosted-depthwise": "Boosting, depth-wise",
  "boosted-leafwise": "Boosting, leaf-wise",
  "boosted-symmetric": "Boosting, symmetric",
  adaboost: "AdaBoost",
  svm: "Support vectors",
  logistic: "Logistic regression",
  lda: "Linear discriminant",
  qda: "Quadratic discriminant",
  "naive-bayes": "Naive Bayes",
  voting: "Vote of the best three",
  majority: "Grade shares only",
  linear: "Linear regression",
  ridge: "Ridge regression",
  lasso: "Lasso",
  "elastic-net": "Elastic net",
  huber: "Huber regression",
};

/** The ten that the regional publication compares. */
export const PUBLISHED_MODELS = [
  "random-forest",
  "extra-trees",
  "decision-tree",
  "knn",
  "boosted-depthwise",
  "boosted-leafwise",
  "logistic",
  "lda",
  "qda",
  "naive-bayes",
] as const satisfies ModelName[];

export const DEFAULT_MODELS: ModelName[] = [...PUBLISHED_MODELS, "voting"];
