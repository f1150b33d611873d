import { GRADE_COUNT } from "@/lib/damage/grades";
import { allRows } from "@/lib/learning/dataset";
import { solveLowerTransposed } from "@/lib/numerics/cholesky";
import { seededRandom } from "@/lib/numerics/random";
import type { Progress } from "@/lib/threads/progress";
import type { FieldFit } from "./fit-field";
import { gradeScale } from "./grade-scale";
import { GradeTable } from "./grade-table";
import { GridField } from "./grid-field";
import { addPriorCovariances, solveJointly } from "./joint-solve";
import { type NestedGrid, nestedGrid, type Points } from "./nested-grid";
import { pointsAt, squareOf } from "./places";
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

/** Where the grids' edges fall matters less the more there are, and least among surveyed neighbours. */
const GRIDS = { usual: 24, amongNeighbours: 12 };
const LARGE_SURVEY = 5000;
const STREET_KM = 0.3;
const UNVISITED_SHARE = 0.15;
const KEPT_GRIDS = 4;

/** The covariates times `coefficients`, at every row. */
export function trendOf({ covariates, lnPgaG }: Scene, coefficients: ArrayLike<number>): Float32Array {
  const trend = new Float32Array(lnPgaG.length);
  covariates.forEach(({ values }, term) => {
    const coefficient = coefficients[term];
    if (coefficient !== 0) for (let row = 0; row < trend.length; row++) trend[row] += coefficient * values[row];
  });
  return trend;
}

/** A large survey that leaves whole streets out has edges, where a joint solve is worth its time. */
function hasEdges({ surveyed, points }: Scene): boolean {
  if (surveyed < LARGE_SURVEY) return false;
  const streets = new Set<number>();
  for (let row = 0; row < surveyed; row++) streets.add(squareOf(points, row, STREET_KM));
  const targets = points.eastKm.length - surveyed;
  let unvisited = 0;
  for (let at = 0; at < targets; at++) unvisited += Number(!streets.has(squareOf(points, surveyed + at, STREET_KM)));
  return unvisited > UNVISITED_SHARE * targets;
}

/** The fields' mean and variance at every row, over many grids, and the first few of those. */
function averageFields(
  scene: Scene,
  fit: FieldFit,
  pulls: Float64Array,
  seed: number,
  progress: Progress,
): { means: Float32Array; variances: Float32Array; fields: GridField[] } {
  const { surveyed, points } = scene;
  const { stepVariances } = fit;
  const precisions = fit.standIns.precisions.subarray(0, surveyed);
  const isJoint = hasEdges(scene);
  const wanted = isJoint || surveyed < LARGE_SURVEY ? GRIDS.usual : GRIDS.amongNeighbours;
  const gridCount = surveyed === 0 ? KEPT_GRIDS : wanted;
  // The same stream lays the same grid, over the survey alone or over every row.
  const gridOver = (some: Points, turn: number): NestedGrid =>
    nestedGrid(some, seededRandom(seed, 100 + (turn >> 1)), turn % 2 === 1);
  const surveyPoints = pointsAt(points, allRows(surveyed));
  const surveyGrids = Array.from({ length: isJoint ? gridCount : 0 }, (_, turn) => gridOver(surveyPoints, turn));
  const joint = isJoint ? solveJointly(surveyGrids, stepVariances, precisions, pulls) : null;
  const remaining = pulls.slice();
  remaining.set(joint?.unexplained ?? []);

  const [means, variances] = [new Float32Array(pulls.length), new Float32Array(pulls.length)];
  const fields: GridField[] = [];
  for (let turn = 0; turn < gridCount; turn++) {
    progress(turn / gridCount);
    const field = new GridField(gridOver(points, turn), stepVariances, precisions);
    if (joint) addPriorCovariances(means, 1 / gridCount, field.grid, stepVariances, joint.dual);
    field.addToPoints(means, 1 / gridCount, field.means(remaining));
    field.addToPoints(variances, 1 / gridCount, field.variances());
    if (turn < KEPT_GRIDS) fields.push(field);
  }
  return { means, variances, fields };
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
  const { means: fieldMeans, variances: fieldVariances, fields } = averageFields(scene, fit, pulls, seed, progress);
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
