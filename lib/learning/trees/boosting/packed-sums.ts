/**
 * A row's gradient and curvature are rounded to whole steps and packed into one double, as gradient × 2²⁷ + curvature
 * (after Shi et al. 2022). A histogram then takes one addition a row, and every sum and difference is exact.
 */
const CURVATURE_RANGE = 2 ** 27;
/** Over all rows. Rounding adds under a step a row, so sums stay below 2⁵³ for up to 2²⁵ rows. */
export const GRADIENT_STEPS = 2 ** 25;
export const CURVATURE_STEPS = CURVATURE_RANGE - 2;

export function pack(gradient: number, curvature: number): number {
  return gradient * CURVATURE_RANGE + curvature;
}

export function gradientOf(packed: number): number {
  return Math.floor(packed * (1 / CURVATURE_RANGE));
}

export function curvatureOf(packed: number): number {
  return packed - gradientOf(packed) * CURVATURE_RANGE;
}
