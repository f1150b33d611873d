import { sum } from "@/lib/numerics/vectors";
import type { Column } from "./columns";

/** Split 0 is the root. A tree with no split is its leaf 0. */
export interface Tree {
  /** Three numbers a split: 2 × column, plus 1 if missing values go left; then each child, a split or `~leaf`. */
  splits: Int32Array;
  /** Values up to and including the threshold go left. */
  thresholds: Float32Array;
  /** The share of each split's training rows that went left. */
  leftShares: Float32Array;
  /** `width` numbers a leaf, which add to the outputs from `firstOutput` on. */
  leaves: Float64Array;
  width: number;
  firstOutput: number;
}

/** The state of every tree learner. A row's scores are `base` plus `scale` times the sum of its leaves. */
export interface TreeModel {
  featureCount: number;
  columns: Column[];
  trees: Tree[];
  /** One number a class, or one for regression. */
  base: Float64Array;
  scale: number;
  /** If present, the prediction is instead the trees' median with these weights, which TreeSHAP cannot explain. */
  medianWeights?: Float64Array;
  /** How scores become predictions. */
  link: "identity" | "softmax";
  /** Each feature's share of the fall in impurity or loss. All zero if no tree has a split. */
  importance: Float64Array;
}

export interface GrownTree {
  tree: Tree;
  /** The fall in impurity or loss, by column. */
  gains: Float64Array;
}

/** The score of a class that training never met: a probability of about 10⁻¹³. */
export const ABSENT_SCORE = -30;

export function rootOf(tree: Tree): number {
  return tree.splits.length > 0 ? 0 : ~0;
}

/** Scales to a sum of `total`, in place. Zeros stay zeros. */
export function scaleToSum(values: Float64Array, total = 1): Float64Array {
  const before = sum(values);
  if (before > 0) for (let index = 0; index < values.length; index++) values[index] *= total / before;
  return values;
}

export function featureImportance(grown: GrownTree[], columns: Column[], featureCount: number): Float64Array {
  const importance = new Float64Array(featureCount);
  for (const { gains } of grown) {
    for (let column = 0; column < columns.length; column++) importance[columns[column].feature] += gains[column];
  }
  return scaleToSum(importance);
}
