import { sum } from "@/lib/numerics/vectors";
import type { GridField } from "./grid-field";
import { LEVELS, STREET_LEVEL } from "./nested-grid";

/** With nothing known, construction and ground vary alike at every scale: 0.15 ln g each, 0.45 in all. */
const STOCK_SD = 0.15;
/** About half of the error left in ln PGA is a site's own, and the rest fades over some 40 km (see covariance.ts). */
const SHAKING_SHARES = [0.1, 0.1, 0.1, 0.1, 0.1, 0.15, 0.2, 0.15, 0];
/** The prior counts for as much as this many cells whose step is known exactly. */
const PRIOR_CELLS = 6;
const STRENGTH_CELLS = 4;

export function priorStepVariances(shakingVariance: number): number[] {
  return SHAKING_SHARES.map((share) => STOCK_SD ** 2 + share * shakingVariance);
}

/** A fixed-point step up the marginal likelihood (MacKay 1992): the squared steps, over how many were well measured. */
export function updateStepVariances(
  fields: GridField[],
  pulls: Float64Array,
  current: number[],
  prior: number[],
): number[] {
  const squares = new Float64Array(LEVELS);
  const measured = new Float64Array(LEVELS);
  for (const field of fields) {
    const { parents, levelStarts } = field.grid;
    const means = field.means(pulls);
    for (let level = 0; level < LEVELS; level++) {
      for (let cell = levelStarts[level]; cell < levelStarts[level + 1]; cell++) {
        squares[level] += (means[cell] - means[parents[cell]]) ** 2 / fields.length;
      }
    }
    const variances = field.variances();
    for (let level = 0; level < LEVELS; level++) {
      for (let cell = levelStarts[level]; cell < levelStarts[level + 1]; cell++) {
        const taken = 1 - field.kept[cell];
        measured[level] += (taken - (taken * taken * variances[parents[cell]]) / current[level]) / fields.length;
      }
    }
  }
  // Each coarse level has too few cells to learn from alone, so their priors are scaled together.
  const coarse = (values: Float64Array): number => sum(values.subarray(STREET_LEVEL + 1)) + STRENGTH_CELLS;
  const strength = coarse(squares.map((total, level) => total / prior[level])) / coarse(measured);
  return prior.map((variance, level) => {
    const expected = level > STREET_LEVEL ? strength * variance : variance;
    return (squares[level] + PRIOR_CELLS * expected) / (measured[level] + PRIOR_CELLS);
  });
}
