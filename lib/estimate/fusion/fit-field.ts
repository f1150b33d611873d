import { allRows, take } from "@/lib/learning/dataset";
import { cholesky, solveCholesky, solveLower } from "@/lib/numerics/cholesky";
import { type Random, seededRandom } from "@/lib/numerics/random";
import { addScaled, dot } from "@/lib/numerics/vectors";
import type { Progress } from "@/lib/threads/progress";
import { fitStretches, likelihoodTable, type Marginals, matchMoments, type StandIns } from "./expectation";
import { STRETCH_COUNT } from "./grade-scale";
import { GridField } from "./grid-field";
import { type NestedGrid, nestedGrid, type Points } from "./nested-grid";
import { pointsAt } from "./places";
import { Preference } from "./preference";
import type { Scene } from "./scene";
import { priorStepVariances, updateStepVariances } from "./step-variances";

/** The posterior, in the form that prediction needs. */
export interface FieldFit {
  /** The rows of the scene that carry a stand-in: the surveyed ones, then any that stand for where teams did not go. */
  rows: Uint32Array;
  standIns: StandIns;
  stepVariances: number[];
  stretches: Float64Array;
  coefficients: Float64Array;
  /** The Cholesky factor of the coefficients' precision. */
  coefficientFactor: Float64Array;
  /** The share of the teams' visits that began at a severely damaged building. */
  calledShare: number;
}

const SWEEPS = 12;
const DAMPING = 0.7;
/** A small survey needs many grids to average out where their edges fall. A large one averages over its own extent. */
const ROWS_ON_ALL_GRIDS = 100_000;
const MOST_GRIDS = 16;

/** The grids to fit on, or to plan on. */
export function gridsOver(points: Points, random: Random): NestedGrid[] {
  const count = Math.min(Math.max(Math.floor(ROWS_ON_ALL_GRIDS / points.eastKm.length), 2), MOST_GRIDS);
  return Array.from({ length: count }, () => nestedGrid(points, random));
}

function meanField(fields: GridField[], pulls: Float64Array): Float64Array {
  const means = new Float64Array(pulls.length);
  for (const field of fields) field.addToPoints(means, 1 / fields.length, field.means(pulls));
  return means;
}

interface Solution extends Pick<FieldFit, "coefficients" | "coefficientFactor"> {
  marginals: Marginals;
  /** The pulls that the covariates leave to the fields. */
  fieldPulls: Float64Array;
}

/** Generalised least squares for the coefficients, and then the mean and variance of the demand at every row. */
function solve(
  fields: GridField[],
  columns: Float64Array[],
  priorSds: number[],
  { precisions, pulls }: StandIns,
): Solution {
  const size = columns.length;
  const weighted = new Float64Array(pulls.length);
  const precision = new Float64Array(size * size);
  // What is left of each covariate once the fields have taken up all they can of it.
  const remainders: Float64Array[] = [];
  columns.forEach((column, term) => {
    for (let row = 0; row < weighted.length; row++) weighted[row] = precisions[row] * column[row];
    const remainder = meanField(fields, weighted);
    for (let row = 0; row < weighted.length; row++) remainder[row] = column[row] - remainder[row];
    remainders.push(remainder);
    for (let other = 0; other <= term; other++) precision[term * size + other] = dot(weighted, remainders[other]);
    precision[term * size + term] += priorSds[term] ** -2;
  });
  const coefficientFactor = cholesky(precision, size);
  const coefficients = solveCholesky(
    coefficientFactor,
    Float64Array.from(remainders, (remainder) => dot(remainder, pulls)),
  );

  const means = meanField(fields, pulls);
  const trend = new Float64Array(pulls.length);
  columns.forEach((column, term) => {
    addScaled(means, coefficients[term], remainders[term]);
    addScaled(trend, coefficients[term], column);
  });
  const variances = new Float64Array(pulls.length);
  for (const field of fields) field.addToPoints(variances, 1 / fields.length, field.variances());
  const ofRow = new Float64Array(size);
  for (let row = 0; row < pulls.length; row++) {
    for (let term = 0; term < size; term++) ofRow[term] = remainders[term][row];
    variances[row] += dot(solveLower(coefficientFactor, ofRow), ofRow);
    weighted[row] = pulls[row] - precisions[row] * trend[row];
  }
  return { coefficients, coefficientFactor, marginals: { means, variances }, fieldPulls: weighted };
}

/** Learns the coefficients, the fields' strengths and the grades' widths from the survey, in time linear in it. */
export function fitField(scene: Scene, seed: number, progress: Progress): FieldFit {
  const { surveyed, findings, curves, covariates } = scene;
  const random = seededRandom(seed, 2);
  const preference = new Preference(scene, random);
  const rows = allRows(surveyed + preference.background.length);
  rows.set(preference.background, surveyed);
  const grids = gridsOver(pointsAt(scene.points, rows), random);
  const columns = covariates.map(({ values }) => new Float64Array(take(values, rows)));
  const priorSds = covariates.map(({ priorSd }) => priorSd);
  const priorVariances = priorStepVariances(scene.shakingVariance);

  const standIns = { precisions: new Float64Array(rows.length), pulls: new Float64Array(rows.length) };
  let stepVariances = priorVariances;
  let stretches: Float64Array = new Float64Array(STRETCH_COUNT);
  const sweeps = surveyed ? SWEEPS : 0;
  for (let sweep = 0; ; sweep++) {
    progress(sweep / (sweeps + 1));
    const fields = grids.map((grid) => new GridField(grid, stepVariances, standIns.precisions));
    const { marginals, fieldPulls, ...trend } = solve(fields, columns, priorSds, standIns);
    if (sweep === sweeps)
      return { rows, standIns, stepVariances, stretches, ...trend, calledShare: preference.calledShare };

    const likelihoods = likelihoodTable(findings, curves, stretches);
    const histogram = matchMoments(standIns, marginals, scene.lnPgaG, findings, likelihoods, sweep ? DAMPING : 1);
    if (sweep === 0) continue;
    preference.update(standIns, marginals, stretches);
    stretches = fitStretches(histogram, findings, curves, stretches, (tried) => preference.cost(tried));
    stepVariances = updateStepVariances(fields, fieldPulls, stepVariances, priorVariances);
  }
}
