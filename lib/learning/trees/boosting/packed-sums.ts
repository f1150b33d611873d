/**
 * A row's gradient and curvature are scaled, rounded and packed into one double (after Shi et al. 2022): the gradient
 * is its whole part, and the curvature its fraction. A histogram then takes one addition a row, and every sum and
 * difference is exact. Rounding adds under a step a row, so 53 bits are enough for 2²⁵ rows.
 */
export const CURVATURE_STEP = 2 ** -27;
/** What the rows' absolute gradients, and their curvatures, are scaled to sum to, with room for rounding. */
export const GRADIENT_TOTAL = 2 ** 25;
export const CURVATURE_TOTAL = 1 - 2 ** -10;

export function curvatureOf(packed: number): number {
  return packed - Math.floor(packed);
}
