// Limited-memory BFGS: Nocedal and Wright, Numerical Optimization, 2nd edition, algorithms 7.4 and 7.5.
import { addScaled, dot } from "./vectors";

/** Returns the value at `point`, and adds its gradient to `gradient`, which arrives zeroed. Infinity refuses a point. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export interface MinimiseOptions {
  maxIterations?: number;
  /** Stop when no entry of the gradient is larger. */
  gradientTolerance?: number;
  /** Stop when a step gains less than this share of the value. */
  valueTolerance?: number;
  /** Steps remembered, at two vectors each. */
  memory?: number;
  /** Multiplies a vector, in place, by a guess at the inverse Hessian. Even its diagonal saves most iterations. */
  precondition?: (vector: Float64Array) => void;
  onIteration?: (iteration: number, value: number) => void;
}

export interface Minimum {
  point: Float64Array;
  value: number;
  iterations: number;
  converged: boolean;
}

interface Visit {
  point: Float64Array;
  gradient: Float64Array;
  value: number;
}

interface Step {
  move: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

// The Wolfe constants that the book recommends for quasi-Newton methods.
const SUFFICIENT_DECREASE = 1e-4;
const SUFFICIENT_FLATTENING = 0.9;
const MOST_TRIALS = 40;

export function minimise(objective: Objective, start: Float64Array, options: MinimiseOptions = {}): Minimum {
  const { maxIterations = 500, gradientTolerance = 1e-5, valueTolerance = 1e-10, memory = 8 } = options;
  const vector = (): Float64Array => new Float64Array(start.length);
  let here: Visit = { point: start.slice(), gradient: vector(), value: 0 };
  let next: Visit = { point: vector(), gradient: vector(), value: 0 };
  here.value = objective(here.point, here.gradient);
  if (!Number.isFinite(here.value)) throw new Error(`The objective is ${here.value} at the starting point.`);

  const isFlat = (): boolean => here.gradient.every((slope) => Math.abs(slope) <= gradientTolerance);
  const direction = vector();
  const scratch = vector();
  const steps: Step[] = [];
  let iterations = 0;
  let converged = isFlat();
  while (!converged && iterations < maxIterations) {
    chooseDirection(direction, here.gradient, steps, scratch, options.precondition);
    if (!searchLine(objective, here, direction, next)) {
      // Stale curvature can point the wrong way. With none left to forget, rounding has stopped the descent.
      if (steps.splice(0).length === 0) break;
      continue;
    }
    const step = (steps.length === memory && steps.shift()) || {
      move: vector(),
      gradientChange: vector(),
      curvature: 0,
    };
    for (let at = 0; at < start.length; at++) {
      step.move[at] = next.point[at] - here.point[at];
      step.gradientChange[at] = next.gradient[at] - here.gradient[at];
    }
    step.curvature = dot(step.move, step.gradientChange);
    if (step.curvature > 0) steps.push(step);

    const gain = here.value - next.value;
    [here, next] = [next, here];
    iterations++;
    options.onIteration?.(iterations, here.value);
    converged = gain <= valueTolerance * Math.max(Math.abs(here.value), 1) || isFlat();
  }
  return { point: here.point, value: here.value, iterations, converged };
}

/** The two-loop recursion. */
function chooseDirection(
  direction: Float64Array,
  gradient: Float64Array,
  steps: Step[],
  scratch: Float64Array,
  precondition: MinimiseOptions["precondition"],
): void {
  for (let at = 0; at < direction.length; at++) direction[at] = -gradient[at];
  const shares = new Float64Array(steps.length);
  for (let age = steps.length - 1; age >= 0; age--) {
    shares[age] = dot(steps[age].move, direction) / steps[age].curvature;
    addScaled(direction, -shares[age], steps[age].gradientChange);
  }

  precondition?.(direction);
  const latest = steps.at(-1);
  let scale = precondition ? 1 : 1 / Math.sqrt(dot(direction, direction));
  if (latest) {
    scratch.set(latest.gradientChange);
    precondition?.(scratch);
    scale = latest.curvature / dot(latest.gradientChange, scratch);
  }
  for (let at = 0; at < direction.length; at++) direction[at] *= scale;

  steps.forEach((step, age) => {
    addScaled(direction, shares[age] - dot(step.gradientChange, direction) / step.curvature, step.move);
  });
}

/** Brackets a step that meets the Wolfe conditions, and leaves it in `to`. False if no step goes downhill. */
function searchLine(objective: Objective, from: Visit, direction: Float64Array, to: Visit): boolean {
  const slope = dot(from.gradient, direction);
  if (!(slope < 0)) return false;
  const descends = (length: number): boolean => {
    to.point.set(from.point);
    addScaled(to.point, length, direction);
    to.value = objective(to.point, to.gradient.fill(0));
    return Number.isFinite(to.value) && to.value <= from.value + SUFFICIENT_DECREASE * length * slope;
  };

  let tooShort = 0;
  let tooLong = Number.POSITIVE_INFINITY;
  let length = 1;
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    if (!descends(length)) tooLong = length;
    else if (dot(to.gradient, direction) < SUFFICIENT_FLATTENING * slope) tooShort = length;
    else return true;

    if (tooLong === Number.POSITIVE_INFINITY) length *= 4;
    else if (tooShort > 0) length = (tooShort + tooLong) / 2;
    else {
      const parabolaBottom = -(slope * length) / (2 * (to.value - from.value - slope * length));
      length *= Math.min(Math.max(parabolaBottom || 0, 0.1), 0.5);
    }
  }
  return tooShort > 0 && descends(tooShort);
}
