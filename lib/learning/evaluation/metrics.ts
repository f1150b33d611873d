// Probabilities come row by row, so the number of classes is their length over the number of labels.
import { sum, variance } from "@/lib/numerics/vectors";
import type { Target } from "../learner";
import { likeliestClass } from "../probabilities";

type Numbers = ArrayLike<number>;

/** Forests and neighbours give exact zeros, and one of them would make the log loss infinite. */
const PROBABILITY_FLOOR = 1e-4;

export interface ClassScore {
  precision: number;
  recall: number;
  f1: number;
  support: number;
}

export interface ClassificationReport {
  accuracy: number;
  logLoss: number;
  /** `confusion[actual][predicted]`. */
  confusion: number[][];
  classes: ClassScore[];
  /** Over the classes that occur or are predicted. */
  macro: ClassScore;
  weighted: ClassScore;
}

export interface RegressionReport {
  r2: number;
  meanSquaredError: number;
  meanAbsoluteError: number;
}

export function accuracy(labels: Numbers, probabilities: Numbers): number {
  const classCount = probabilities.length / labels.length;
  let hits = 0;
  for (let row = 0; row < labels.length; row++) {
    if (likeliestClass(probabilities, classCount, row) === labels[row]) hits++;
  }
  return hits / labels.length;
}

export function logLoss(labels: Numbers, probabilities: Numbers): number {
  const classCount = probabilities.length / labels.length;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    total -= Math.log(Math.max(probabilities[row * classCount + labels[row]], PROBABILITY_FLOOR));
  }
  return total / labels.length;
}

export function classificationReport(labels: Numbers, probabilities: Numbers): ClassificationReport {
  const classCount = probabilities.length / labels.length;
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let row = 0; row < labels.length; row++)
    confusion[labels[row]][likeliestClass(probabilities, classCount, row)]++;

  const predicted = confusion.map((_, label) => sum(confusion.map((counts) => counts[label])));
  const classes = confusion.map((counts, label) => {
    const [hits, support] = [counts[label], sum(counts)];
    const f1 = (2 * hits) / (support + predicted[label]) || 0;
    return { precision: hits / predicted[label] || 0, recall: hits / support || 0, f1, support };
  });
  const average = (weights: number[]): ClassScore => {
    const mean = (score: keyof ClassScore): number =>
      sum(classes.map((scores, label) => scores[score] * weights[label])) / sum(weights);
    return { precision: mean("precision"), recall: mean("recall"), f1: mean("f1"), support: labels.length };
  };
  return {
    accuracy: accuracy(labels, probabilities),
    logLoss: logLoss(labels, probabilities),
    confusion,
    classes,
    macro: average(classes.map(({ support }, label) => Number(support + predicted[label] > 0))),
    weighted: average(classes.map(({ support }) => support)),
  };
}

export function regressionReport(actual: Float64Array, predicted: Numbers): RegressionReport {
  const squaredError = sum(actual.map((value, row) => (value - predicted[row]) ** 2));
  const variation = variance(actual) * actual.length;
  return {
    r2: variation > 0 ? 1 - squaredError / variation : Number(squaredError === 0),
    meanSquaredError: squaredError / actual.length,
    meanAbsoluteError: sum(actual.map((value, row) => Math.abs(value - predicted[row]))) / actual.length,
  };
}

/** What models are chosen by. Lower is better. */
export type Loss = (target: Target, predictions: Float64Array) => number;

/** Log loss, or mean squared error. */
export const properLoss: Loss = (target, predictions) =>
  target.task === "classification"
    ? logLoss(target.labels, predictions)
    : regressionReport(target.values, predictions).meanSquaredError;
