import type { Target } from "./learner";
import { softmaxRows } from "./probabilities";

/**
 * The weighted loss of these rows: cross-entropy, or half the squared error. Overwrites their `scores` with its
 * gradient, which for both is the prediction less the truth.
 */
export function lossAndGradient(
  target: Target,
  weights: Float64Array,
  rows: Uint32Array,
  scores: Float64Array,
): number {
  let loss = 0;
  if (target.task === "regression") {
    for (let at = 0; at < rows.length; at++) {
      const error = scores[at] - target.values[rows[at]];
      scores[at] = weights[rows[at]] * error;
      loss += (scores[at] * error) / 2;
    }
    return loss;
  }
  const { labels, classCount } = target;
  softmaxRows(scores, classCount);
  for (let at = 0, first = 0; at < rows.length; at++, first += classCount) {
    const weight = weights[rows[at]];
    const truth = first + labels[rows[at]];
    loss -= weight * Math.log(scores[truth] + Number.MIN_VALUE);
    scores[truth] -= 1;
    if (weight !== 1) for (let label = 0; label < classCount; label++) scores[first + label] *= weight;
  }
  return loss;
}
