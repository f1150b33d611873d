import { GRADE_COUNT } from "@/lib/damage/grades";
import { solveLowerTransposed } from "@/lib/numerics/cholesky";
import type { Progress } from "@/lib/threads/progress";
import { averageFields } from "./average-fields";
import type { FieldFit } from "./fit-field";
import { gradeScale } from "./grade-scale";
import { GradeTable } from "./grade-table";
import { GridField } from "./grid-field";
import type { Scene } from "./scene";

/** The demand at each target, in ln g, with what is needed to tell how the targets' errors go together. */
export interface Posterior {
  means: Float32Array;
  spreads: Float32Array;
  /** The part of the mean that the fields give. */
  nearby: Float32Array;
  /** The demand at each surveyed row, judged from all the others. */
  leftOut: { means: Float32Array; spreads: Float32Array };
  /** A few of the grids, over every row of the scene. */
  fields: GridField[];
  /** Each is the targets' response to one independent unit of error in the coefficients. */
  loadings: Float32Array[];
  /** One for each fragility curve. */
  tables: GradeTable[];
}

/** The covariates times `coefficients`, at every row. */
export function trendOf({ covariates, lnPgaG }: Scene, coefficients: ArrayLike<number>): Float32Array {
  const trend = new Float32Array(lnPgaG.length);
  covariates.forEach(({ values }, term) => {
    const coefficient = coefficients[term];
    if (coefficient !== 0) for (let row = 0; row < trend.length; row++) trend[row] += coefficient * values[row];
  });
  return trend;
}

export function predictField(scene: Scene, fit: FieldFit, seed: number, progress: Progress): Posterior {
  const { surveyed, lnPgaG } = scene;
  const count = lnPgaG.length - surveyed;
  const trend = trendOf(scene, fit.coefficients);
  const precisions = fit.standIns.precisions.subarray(0, surveyed);
  const pulls = new Float64Array(lnPgaG.length);
  fit.rows.forEach((row, at) => {
    pulls[row] += fit.standIns.pulls[at] - fit.standIns.precisions[at] * trend[row];
  });
  const { means: fieldMeans, variances: fieldVariances } = averageFields(scene, fit, pulls, seed, progress);
  const fields = scene.grids.map((grid) => new GridField(grid, fit.stepVariances, precisions));
  const [nearby, variances] = [fieldMeans.subarray(surveyed), fieldVariances.subarray(surveyed)];

  const loadings = scene.covariates.map((_, term, { length }) => {
    const direction = solveLowerTransposed(fit.coefficientFactor, new Float64Array(length).fill(1, term, term + 1));
    const change = trendOf(scene, direction);
    const loading = change.subarray(surveyed);
    const absorbed = precisions.map((precision, row) => precision * change[row]);
    for (const field of fields) field.addToPoints(loading, -1 / fields.length, field.means(absorbed), surveyed);
    for (let target = 0; target < count; target++) variances[target] += loading[target] ** 2;
    return loading;
  });

  const leftOut = { means: new Float32Array(surveyed), spreads: new Float32Array(surveyed) };
  for (let row = 0; row < surveyed; row++) {
    const variance = 1 / (1 / fieldVariances[row] - precisions[row]);
    const mean = fieldMeans[row] + variance * (precisions[row] * fieldMeans[row] - pulls[row]);
    leftOut.means[row] = lnPgaG[row] + trend[row] + mean;
    leftOut.spreads[row] = Math.sqrt(variance);
  }

  return {
    leftOut,
    means: nearby.map((value, target) => value + lnPgaG[surveyed + target] + trend[surveyed + target]),
    spreads: variances.map(Math.sqrt),
    nearby: nearby.slice(),
    fields,
    loadings,
    tables: scene.curves.map((curve) => new GradeTable(gradeScale(curve, fit.stretches), scene.targetGrades)),
  };
}

export function fieldProbabilities(
  { surveyed, curveOfRow }: Scene,
  { means, spreads, tables }: Posterior,
): Float32Array {
  const probabilities = new Float32Array(means.length * GRADE_COUNT);
  for (let target = 0; target < means.length; target++) {
    tables[curveOfRow[surveyed + target]].write(means[target], spreads[target], probabilities, target);
  }
  return probabilities;
}

/** How fast each target's chance of a grade from `lowest` to `highest` rises with its demand. */
export function gradeSlopes(scene: Scene, posterior: Posterior, lowest: number, highest: number): Float64Array {
  const { surveyed, curveOfRow } = scene;
  const { means, spreads, tables } = posterior;
  const slopes = new Float64Array(means.length);
  for (let target = 0; target < means.length; target++) {
    slopes[target] = tables[curveOfRow[surveyed + target]].slope(means[target], spreads[target], lowest, highest);
  }
  return slopes;
}
