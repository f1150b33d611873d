// What a comparison is asked and what it finds. Both are JSON, and pages import this file.
import type { CalibrationBin, Roc } from "../evaluation/curves";
import type { ClassificationReport } from "../evaluation/metrics";
import type { LearningPoint } from "../evaluation/validation";
import type { Collinearity } from "../explanation/collinearity";
import type { Recipe } from "../model";
import type { ModelName } from "../model-names";
import type { Search, Trial } from "../tuning/tune";
import type { MemberName, VotingMethod } from "../voting";

export interface ComparisonSettings extends Pick<Recipe, "clipOutliers" | "balance"> {
  /** The baseline is always among them. "voting" is the best three of the others. */
  models: ModelName[];
  voting: VotingMethod;
  /** Five folds of the training rows, and all five folds of areas instead of one. */
  crossValidate: boolean;
  tuning?: Search["method"];
}

export interface TestResult extends ClassificationReport {
  /** For each class. */
  roc: Roc[];
  calibration: CalibrationBin[][];
  /** Of an ensemble. With five folds of areas, those of the first. */
  members: MemberName[] | null;
}

export interface Entry {
  model: ModelName;
  /** As tuned or chosen for unseen areas, where there are any. */
  recipe: Recipe;
  random: TestResult;
  areas: TestResult | null;
  /** Accuracy over five folds of the random split's training rows. */
  crossValidation: { mean: number; deviation: number } | null;
  /** These and all below are of the model fitted to the random split. */
  fitSeconds: number;
  predictSeconds: number;
  sizeBytes: number;
  learningCurve: LearningPoint[];
  /** Each feature's share of the fall in impurity or loss. Trees only. */
  importance: number[] | null;
  /** The mean size of the exact SHAP values of some test rows, by feature and class. Trees only. */
  shap: number[][] | null;
  trials: Trial[];
  notes: string[];
}

export interface Comparison {
  settings: ComparisonSettings;
  classes: string[];
  trainingRows: number;
  testRows: number;
  areas: { count: number; sideKm: number; testRows: number } | null;
  /** Measured on the training rows. */
  features: { name: string; anovaF: number | null; mutualInformation: number }[];
  collinearity: Collinearity;
  /** In the order in which they finished. */
  entries: Entry[];
  waiting: ModelName[];
  notes: string[];
}

/** The best on unseen areas first, by log loss, since a map shows probabilities. */
export function ranked(entries: Entry[]): Entry[] {
  const loss = ({ areas, random }: Entry): number => (areas ?? random).logLoss;
  return entries.toSorted((a, b) => loss(a) - loss(b));
}
