import type { Progress } from "@/lib/threads/progress";

/** NaN is a missing value. A column with `categories` holds indexes into them. */
export interface Feature {
  name: string;
  values: Float32Array;
  categories?: string[];
}

export interface FeatureTable {
  rowCount: number;
  features: Feature[];
}

export type Target =
  { task: "classification"; labels: Int32Array; classCount: number } | { task: "regression"; values: Float64Array };

export interface Dataset {
  table: FeatureTable;
  target: Target;
  /** Row weights, with any class weights multiplied in. */
  weights?: Float64Array;
}

export interface Epoch {
  trainingLoss: number;
  validationLoss: number;
}

export interface Run {
  seed: number;
  /** Never changes a result. */
  threads: number;
  progress: Progress;
  /** For live curves of the network. */
  onEpoch?: (epoch: Epoch) => void;
}

/** `State` is plain data (objects, arrays, numbers, strings, typed arrays), so it can be saved or sent to a thread. */
export interface Learner<Settings extends object, State> {
  tasks: Target["task"][];
  defaults: Settings;
  fit(data: Dataset, settings: Settings, run: Run): Promise<State>;
  /** Row by row: `classCount` probabilities each, or one number each for regression. */
  predict(state: State, table: FeatureTable, run: Run): Promise<Float64Array>;
}
