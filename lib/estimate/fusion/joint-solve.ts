import { addScaled, dot } from "@/lib/numerics/vectors";
import { GridField } from "./grid-field";
import { cellSums, LEVELS, type NestedGrid } from "./nested-grid";

const ITERATIONS = 8;
const PRECONDITIONING_GRIDS = 4;

/** Adds `factor` times each point's prior covariance with the sum of the first points, weighted by `weights`. */
export function addPriorCovariances(
  points: Float64Array | Float32Array,
  factor: number,
  grid: NestedGrid,
  stepVariances: number[],
  weights: Float64Array,
): void {
  const { leaves, parents, levelStarts } = grid;
  const cells = cellSums(grid, weights).fill(0, parents.length);
  for (let level = LEVELS - 1; level >= 0; level--) {
    const variance = stepVariances[level];
    for (let cell = levelStarts[level], end = levelStarts[level + 1]; cell < end; cell++) {
      cells[cell] = variance * cells[cell] + cells[parents[cell]];
    }
  }
  for (let point = 0; point < points.length; point++) points[point] += factor * cells[leaves[point]];
}

/**
 * The mean of the grids' posteriors blurs the edge of a surveyed quarter. Kriging with the mean of their covariances, K,
 * does not: its dual weights solve (K + 1 / precisions) x = pulls / precisions, here by conjugate gradients with the
 * single grids as preconditioner. What the few iterations leave unexplained is returned as pulls, for those to take up.
 */
export function solveJointly(
  grids: NestedGrid[],
  stepVariances: number[],
  precisions: Float64Array,
  pulls: Float64Array,
): { dual: Float64Array; unexplained: Float64Array } {
  const fields = grids.slice(0, PRECONDITIONING_GRIDS).map((grid) => new GridField(grid, stepVariances, precisions));
  const weigh = (values: Float64Array): Float64Array => values.map((value, row) => value * precisions[row]);
  const residual = precisions.map((precision, row) => pulls[row] / precision);
  const dual = new Float64Array(residual.length);
  let direction: Float64Array = dual;
  let previous = Infinity;
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const [weighted, unsmoothed] = [weigh(residual), residual.slice()];
    for (const field of fields) field.addToPoints(unsmoothed, -1 / fields.length, field.means(weighted));
    const descent = weigh(unsmoothed);
    const size = dot(residual, descent);
    if (size === 0) break;
    addScaled(descent, size / previous, direction);
    [direction, previous] = [descent, size];

    const image = direction.map((value, row) => value / precisions[row]);
    for (const grid of grids) addPriorCovariances(image, 1 / grids.length, grid, stepVariances, direction);
    const step = size / dot(direction, image);
    addScaled(dual, step, direction);
    addScaled(residual, -step, image);
  }
  return { dual, unexplained: weigh(residual) };
}
