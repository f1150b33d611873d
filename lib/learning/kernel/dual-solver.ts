// Sequential minimal optimisation with second-order choice of the pair: Fan, Chen and Lin (2005).

/**
 * Minimise `½ βᵀKβ − Σ target β` with `Σ β = 0` and each β between 0 and its `limit`, which is negative for the
 * negative side. Classification and regression are both of this form. Variable `i` stands on the kernel's `points[i]`.
 */
export interface DualProblem {
  points: Uint32Array;
  targets: Float64Array;
  limits: Float64Array;
}

/** The decision at x is `Σ coefficient × kernel(point, x) + intercept`. */
export interface Machine {
  coefficients: Float64Array;
  intercept: number;
}

/** The largest violation of the optimality conditions that is left, as in LIBSVM. */
const TOLERANCE = 1e-3;
const STEPS_PER_VARIABLE = 200;

/** `kernel` is square with ones on its diagonal. The machine has a coefficient for each of its points. */
export function solveDual(kernel: Float32Array, { points, targets, limits }: DualProblem): Machine {
  const size = Math.round(Math.sqrt(kernel.length));
  const count = points.length;
  const values = new Float64Array(count);
  const residuals = targets.slice();
  const highs = limits.map((limit) => Math.max(limit, 0));
  const lows = limits.map((limit) => Math.min(limit, 0));

  let top = 0;
  let bottom = 0;
  for (let step = 0; step < STEPS_PER_VARIABLE * count; step++) {
    let up = 0;
    top = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < count; at++) {
      if (residuals[at] <= top || values[at] >= highs[at]) continue;
      up = at;
      top = residuals[at];
    }
    const upRow = points[up] * size;
    let down = 0;
    let bestGain = 0;
    bottom = Number.POSITIVE_INFINITY;
    for (let at = 0; at < count; at++) {
      if (values[at] <= lows[at]) continue;
      if (residuals[at] < bottom) bottom = residuals[at];
      const gap = top - residuals[at];
      const curvature = 2 - 2 * kernel[upRow + points[at]] + 1e-12;
      if (gap <= 0 || gap * gap <= bestGain * curvature) continue;
      down = at;
      bestGain = (gap * gap) / curvature;
    }
    if (top - bottom < TOLERANCE) break;

    const downRow = points[down] * size;
    const unbounded = (top - residuals[down]) / (2 - 2 * kernel[upRow + points[down]] + 1e-12);
    const [roomUp, roomDown] = [highs[up] - values[up], values[down] - lows[down]];
    const move = Math.min(unbounded, roomUp, roomDown);
    values[up] = move === roomUp ? highs[up] : values[up] + move;
    values[down] = move === roomDown ? lows[down] : values[down] - move;
    for (let at = 0; at < count; at++)
      residuals[at] -= move * (kernel[upRow + points[at]] - kernel[downRow + points[at]]);
  }

  const coefficients = new Float64Array(size);
  for (let at = 0; at < count; at++) coefficients[points[at]] += values[at];
  // With one side empty there is no margin, and the side that is present wins everywhere.
  const intercept = Number.isFinite(top + bottom) ? (top + bottom) / 2 : ([top, bottom].find(Number.isFinite) ?? 0);
  return { coefficients, intercept };
}
