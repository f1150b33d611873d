import { cholesky, solveCholesky } from "@/lib/numerics/cholesky";
import { minimise, type Objective } from "@/lib/numerics/lbfgs";
import { seededRandom } from "@/lib/numerics/random";
import { addScaled, dot, sum } from "@/lib/numerics/vectors";
import { checkNotNegative } from "../checks";
import { allRows, weightsOf } from "../dataset";
import { stratifiedSample } from "../evaluation/splits";
import type { Learner } from "../learner";
import { DEFAULT_ENCODING, type Design, type EncodingSettings, fitDesign, forEachBlock } from "../preparation/encoding";
import { type Classes, classesOf, meanTarget } from "../targets";
import { lossAndGradient } from "../training-loss";
import { type LinearModel, linearProbabilities } from "./linear-model";
import { addProduct, matrix, transposed } from "./matrix";
import { momentsOf, ridged } from "./moments";

interface LogisticSettings extends EncodingSettings {
  /** The weight of half the squared coefficients against the summed log loss: 1/C. */
  penalty: number;
  maxIterations: number;
  /** Stop when an iteration lowers the mean log loss by less. */
  tolerance: number;
}

/** The covariance of this many rows is a good enough guess at the curvature. */
const CURVATURE_ROWS = 10_000;

/** Multinomial, with an L2 penalty. The parameters are the coefficients of each class in turn, then the intercepts. */
export const logistic: Learner<LogisticSettings, LinearModel> = {
  tasks: ["classification"],
  defaults: { ...DEFAULT_ENCODING, penalty: 1, maxIterations: 1000, tolerance: 1e-5 },

  async fit(data, settings, { seed, progress }) {
    checkNotNegative("penalty", settings.penalty);
    const design = fitDesign(data, settings, seed);
    const classes = classesOf(data);
    const weights = weightsOf(data);
    const shares = meanTarget(data).map((share) => share + 1e-9);
    const slopeCount = classes.classCount * design.encoding.width;
    const start = new Float64Array(slopeCount + classes.classCount);
    start.set(shares.map(Math.log), slopeCount);

    const sample = stratifiedSample(classes, CURVATURE_ROWS, seededRandom(seed));
    const { point } = minimise(meanLoss(design, classes, weights, settings.penalty), start, {
      maxIterations: settings.maxIterations,
      valueTolerance: settings.tolerance,
      gradientTolerance: 1e-8,
      memory: 30,
      precondition: curvatureGuess(design, sample, weights, shares, settings.penalty / sum(weights)),
      onIteration: (iteration) => progress(1 - 0.9 ** iteration),
    });
    return { encoding: design.encoding, coefficients: point.slice(0, slopeCount), intercepts: point.slice(slopeCount) };
  },

  predict: linearProbabilities,
};

function meanLoss(design: Design, classes: Classes, weights: Float64Array, penalty: number): Objective {
  const { classCount } = classes;
  const rows = allRows(weights.length);
  const slopeCount = classCount * design.encoding.width;
  const totalWeight = sum(weights);
  return (point, gradient) => {
    const coefficients = point.subarray(0, slopeCount);
    const slopes = transposed(matrix(classCount, design.encoding.width, coefficients));
    let loss = (penalty * dot(coefficients, coefficients)) / 2;
    let scores = new Float64Array(0);
    forEachBlock(design, rows, (block, first) => {
      if (scores.length !== block.rows * classCount) scores = new Float64Array(block.rows * classCount);
      for (let at = 0; at < scores.length; at++) scores[at] = point[slopeCount + (at % classCount)];
      addProduct(scores, block, slopes);
      loss += lossAndGradient(classes, weights, rows.subarray(first, first + block.rows), scores);
      addProduct(gradient, transposed(matrix(block.rows, classCount, scores)), block);
      for (let at = 0; at < scores.length; at++) gradient[slopeCount + (at % classCount)] += scores[at];
    });
    addScaled(gradient.subarray(0, slopeCount), penalty, coefficients);
    for (let at = 0; at < gradient.length; at++) gradient[at] /= totalWeight;
    return loss / totalWeight;
  };
}

/**
 * At the start, a class's block of the Hessian is about its share times the covariance of the columns. Dividing by
 * that undoes their correlation, which otherwise costs L-BFGS hundreds of passes over the table.
 */
function curvatureGuess(
  design: Design,
  rows: Uint32Array,
  weights: Float64Array,
  shares: Float64Array,
  meanPenalty: number,
): (vector: Float64Array) => void {
  const { width } = design.encoding;
  const { scatter, weight } = momentsOf(design, rows, weights);
  const factors = Array.from(shares, (share) =>
    cholesky(ridged(scatter, share / (weight || 1), meanPenalty + 1e-8), width),
  );
  return (vector) => {
    factors.forEach((factor, label) => {
      solveCholesky(factor, vector.subarray(label * width, (label + 1) * width));
      vector[factors.length * width + label] /= shares[label];
    });
  };
}
