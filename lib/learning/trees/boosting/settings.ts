import { checkNotNegative, checkPositive, checkWhole } from "../../checks";

export type Growth = "depthwise" | "leafwise" | "symmetric";

export interface BoostingSettings {
  /** Each round adds one tree a class, or one in all for two classes or regression. */
  rounds: number;
  learningRate: number;
  /** 0 is no limit, for leaf-wise trees only. */
  maxDepth: number;
  /** Set for leaf-wise trees only. */
  maxLeaves?: number;
  /** Judged from a leaf's share of its parent's curvature. */
  minLeafRows: number;
  /** The least sum of the loss's second derivative in a leaf. */
  minLeafCurvature: number;
  /** The L2 penalty on leaf values. */
  l2: number;
  /** The share of the rows that each round learns from. */
  rowShare: number;
  /** The share of the columns that each tree may use. */
  featureShare: number;
  /** Stop after this many rounds with no gain on held-back rows, and keep the best round. 0 holds back no rows. */
  patience: number;
  validationShare: number;
}

export function checkBoostingSettings(settings: BoostingSettings, growth: Growth): void {
  checkWhole("rounds", settings.rounds, 1);
  checkPositive("learningRate", settings.learningRate, 1);
  if (growth === "leafwise") {
    checkWhole("maxLeaves", settings.maxLeaves ?? 0, 2, 4096);
    checkWhole("maxDepth", settings.maxDepth, 0);
  } else checkWhole("maxDepth", settings.maxDepth, 1, growth === "symmetric" ? 12 : 30);
  checkWhole("minLeafRows", settings.minLeafRows, 1);
  checkNotNegative("minLeafCurvature", settings.minLeafCurvature);
  checkNotNegative("l2", settings.l2);
  checkPositive("rowShare", settings.rowShare, 1);
  checkPositive("featureShare", settings.featureShare, 1);
  checkWhole("patience", settings.patience, 0);
  checkPositive("validationShare", settings.validationShare, 0.5);
}
