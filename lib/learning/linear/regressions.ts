import { cholesky, solveCholesky } from "@/lib/numerics/cholesky";
import { addScaled, dot, sum } from "@/lib/numerics/vectors";
import { checkNotNegative, checkPositive } from "../checks";
import { allRows, weightsOf } from "../dataset";
import type { Learner } from "../learner";
import { DEFAULT_ENCODING, type Design, type EncodingSettings, fitDesign, forEachBlock } from "../preparation/encoding";
import { quantitiesOf } from "../targets";
import { type LinearModel, linearScores } from "./linear-model";
import { addProduct, matrix } from "./matrix";
import { type Moments, momentsOf, ridged } from "./moments";

interface PenaltySettings extends EncodingSettings {
  penalty: number;
}

/** Chooses the coefficients, given the columns' moments and their summed products with the centred target. */
type Solver = (moments: Moments, agreement: Float64Array) => Float64Array;

/** Per unit of weight: enough to solve for columns that repeat one another, and too little to move any others. */
const LEAST_RIDGE = 1e-10;
const MOST_SWEEPS = 10_000;
const MOST_REWEIGHTINGS = 200;
const TOLERANCE = 1e-7;

function fitLine(design: Design, values: Float64Array, weights: Float64Array, solve: Solver): LinearModel {
  const rows = allRows(values.length);
  const moments = momentsOf(design, rows, weights);
  const mean = dot(values, weights) / moments.weight;
  const pulls = values.map((value, row) => weights[row] * (value - mean));
  const agreement = new Float64Array(design.encoding.width);
  forEachBlock(design, rows, (block, first) =>
    addProduct(agreement, matrix(1, block.rows, pulls.subarray(first)), block),
  );
  const coefficients = solve(moments, agreement);
  return {
    encoding: design.encoding,
    coefficients,
    intercepts: Float64Array.of(mean - dot(coefficients, moments.means)),
  };
}

function ridgeSolver(penalty: number): Solver {
  checkNotNegative("penalty", penalty);
  return ({ scatter, weight }, agreement) =>
    solveCholesky(cholesky(ridged(scatter, 1, penalty + LEAST_RIDGE * weight), agreement.length), agreement);
}

/** Coordinate descent on the covariance: Friedman, Hastie and Tibshirani (2010), section 2.2. */
function netSolver(penalty: number, lassoShare: number): Solver {
  checkNotNegative("penalty", penalty);
  checkPositive("lassoShare", lassoShare, 1);
  return ({ scatter, weight }, unexplained) => {
    const width = unexplained.length;
    const coefficients = new Float64Array(width);
    for (let sweep = 0, largestMove = 1; largestMove > TOLERANCE && sweep < MOST_SWEEPS; sweep++) {
      largestMove = 0;
      for (let column = 0; column < width; column++) {
        const own = scatter[column * width + column];
        const pull = unexplained[column] + own * coefficients[column];
        const shrunk = Math.sign(pull) * Math.max(Math.abs(pull) - weight * penalty * lassoShare, 0);
        const move = shrunk / (own + weight * (penalty * (1 - lassoShare) + LEAST_RIDGE)) - coefficients[column];
        if (move === 0) continue;
        coefficients[column] += move;
        addScaled(unexplained, -move, scatter.subarray(column * width, (column + 1) * width));
        largestMove = Math.max(largestMove, Math.abs(move) / (Math.abs(coefficients[column]) || 1));
      }
    }
    return coefficients;
  };
}

function regression<Settings extends EncodingSettings>(
  defaults: Settings,
  solverFor: (settings: Settings) => Solver,
): Learner<Settings, LinearModel> {
  return {
    tasks: ["regression"],
    defaults,
    fit: async (data, settings, { seed }) =>
      fitLine(fitDesign(data, settings, seed), quantitiesOf(data), weightsOf(data), solverFor(settings)),
    predict: linearScores,
  };
}

export const leastSquares = regression(DEFAULT_ENCODING, () => ridgeSolver(0));

/** Minimises the summed squared error plus `penalty` times the squared coefficients. */
export const ridge = regression({ ...DEFAULT_ENCODING, penalty: 1 }, ({ penalty }) => ridgeSolver(penalty));

/** Minimises half the mean squared error plus `penalty` times the absolute coefficients. */
export const lasso = regression({ ...DEFAULT_ENCODING, penalty: 1 }, ({ penalty }) => netSolver(penalty, 1));

export const elasticNet = regression({ ...DEFAULT_ENCODING, penalty: 1, lassoShare: 0.5 }, (settings) =>
  netSolver(settings.penalty, settings.lassoShare),
);

/**
 * Huber's loss with the scale fitted alongside (Owen 2007), by reweighted least squares. An error beyond `threshold`
 * scales counts linearly.
 */
export const huber: Learner<PenaltySettings & { threshold: number }, LinearModel> = {
  tasks: ["regression"],
  defaults: { ...DEFAULT_ENCODING, penalty: 1e-4, threshold: 1.35 },

  async fit(data, { penalty, threshold, ...encoding }, { seed }) {
    checkPositive("threshold", threshold, 100);
    const design = fitDesign(data, encoding, seed);
    const [values, weights] = [quantitiesOf(data), weightsOf(data)];
    // The design's table has any target encoding applied already.
    const asEncoded = { ...design.encoding, targetMeans: [] };
    let model = fitLine(design, values, weights, ridgeSolver(penalty));
    let scale = Number.POSITIVE_INFINITY;
    for (let round = 0; round < MOST_REWEIGHTINGS; round++) {
      const fitted = await linearScores({ ...model, encoding: asEncoded }, design.table);
      const errors = values.map((value, row) => Math.abs(value - fitted[row]));
      const limit = threshold * scale;
      const squares = errors.map((error) => Math.min(error, limit) ** 2);
      const nextScale = Math.sqrt(dot(squares, weights) / sum(weights));
      if (nextScale === 0 || Math.abs(nextScale - scale) < TOLERANCE * nextScale) break;
      scale = nextScale;
      const tempered = weights.map((weight, row) => weight * Math.min(1, (threshold * scale) / errors[row]));
      model = fitLine(design, values, tempered, ridgeSolver(penalty * scale));
    }
    return model;
  },

  predict: linearScores,
};
