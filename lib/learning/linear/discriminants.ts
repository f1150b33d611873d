// Gaussian discriminant analysis: equations 15 and 16 of the regional publication.

import { cholesky, logDeterminant, solveCholesky, solveLower } from "@/lib/numerics/cholesky";
import { addScaled, dot, sum } from "@/lib/numerics/vectors";
import { checkPositive } from "../checks";
import { allRows, weightsOf } from "../dataset";
import type { Dataset, Learner } from "../learner";
import {
  DEFAULT_ENCODING,
  designOf,
  type Encoding,
  type EncodingSettings,
  fitDesign,
  forEachBlock,
} from "../preparation/encoding";
import { softmaxRows } from "../probabilities";
import { classesOf, rowsByClass } from "../targets";
import { type LinearModel, linearProbabilities } from "./linear-model";
import { addProduct, matrix } from "./matrix";
import { type Moments, momentsOf, ridged } from "./moments";

interface DiscriminantSettings extends EncodingSettings {
  /** The covariance is moved this share of the way to the identity, which lets columns repeat one another. */
  shrinkage: number;
}

/** One class: `whitening × x − centre` is standard normal. */
interface Gaussian {
  whitening: Float64Array;
  centre: Float64Array;
  logPeak: number;
}

function classMoments(data: Dataset, settings: DiscriminantSettings, seed: number): [Encoding, Moments[], number] {
  checkPositive("shrinkage", settings.shrinkage, 1);
  const design = fitDesign(data, settings, seed);
  const weights = weightsOf(data);
  const classes = rowsByClass(classesOf(data)).map((rows) => momentsOf(design, rows, weights));
  return [design.encoding, classes, sum(weights)];
}

export const linearDiscriminant: Learner<DiscriminantSettings, LinearModel> = {
  tasks: ["classification"],
  defaults: { ...DEFAULT_ENCODING, shrinkage: 1e-8 },

  async fit(data, settings, { seed }) {
    const [encoding, classes, totalWeight] = classMoments(data, settings, seed);
    const { width } = encoding;
    const pooled = new Float64Array(width * width);
    for (const { scatter } of classes) addScaled(pooled, 1 / totalWeight, scatter);
    const factor = cholesky(ridged(pooled, 1 - settings.shrinkage, settings.shrinkage), width);

    const coefficients = new Float64Array(classes.length * width);
    const intercepts = Float64Array.from(classes, ({ means, weight }, label) => {
      const slopes = solveCholesky(factor, means.slice());
      coefficients.set(slopes, label * width);
      return Math.log(weight / totalWeight) - dot(slopes, means) / 2;
    });
    return { encoding, coefficients, intercepts };
  },

  predict: linearProbabilities,
};

export const quadraticDiscriminant: Learner<DiscriminantSettings, { encoding: Encoding; classes: Gaussian[] }> = {
  tasks: ["classification"],
  defaults: { ...DEFAULT_ENCODING, shrinkage: 1e-3 },

  async fit(data, settings, { seed }) {
    const [encoding, moments, totalWeight] = classMoments(data, settings, seed);
    const { width } = encoding;
    const classes = moments.map(({ weight, means, scatter }) => {
      const factor = cholesky(ridged(scatter, weight && (1 - settings.shrinkage) / weight, settings.shrinkage), width);
      // Row by row these are the columns of the factor's inverse.
      const whitening = ridged(factor, 0, 1);
      for (let first = 0; first < whitening.length; first += width) {
        solveLower(factor, whitening.subarray(first, first + width));
      }
      const logPeak = Math.log(weight / totalWeight) - logDeterminant(factor, width) / 2;
      return { whitening, centre: solveLower(factor, means), logPeak };
    });
    return { encoding, classes };
  },

  async predict({ encoding, classes }, table) {
    const { width } = encoding;
    const scores = new Float64Array(table.rowCount * classes.length);
    let whitened: Float64Array | undefined;
    forEachBlock(designOf(encoding, table), allRows(table.rowCount), (block, first) => {
      whitened ??= new Float64Array(block.values.length);
      for (const [label, { whitening, centre, logPeak }] of classes.entries()) {
        addProduct(whitened.fill(0), block, matrix(width, width, whitening), "upper");
        for (let row = 0; row < block.rows; row++) {
          scores[(first + row) * classes.length + label] = logPeak - squaredDistance(whitened, row * width, centre) / 2;
        }
      }
    });
    return softmaxRows(scores, classes.length);
  },
};

function squaredDistance(points: Float64Array, first: number, centre: Float64Array): number {
  let total = 0;
  for (let column = 0; column < centre.length; column++) total += (points[first + column] - centre[column]) ** 2;
  return total;
}
