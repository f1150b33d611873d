import { expect, test } from "vitest";
import { minimise, type Objective } from "@/lib/numerics/lbfgs";

const rosenbrock: Objective = ([x, y], gradient) => {
  gradient[0] = -2 * (1 - x) - 400 * x * (y - x * x);
  gradient[1] = 200 * (y - x * x);
  return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
};

test("follows Rosenbrock's valley to its bottom, and leaves the start as it was", () => {
  const start = Float64Array.of(-1.2, 1);
  const { point, converged, iterations } = minimise(rosenbrock, start, { valueTolerance: 0 });
  expect(converged).toBe(true);
  expect(iterations).toBeLessThan(60);
  for (const value of point) expect(value).toBeCloseTo(1, 5);
  expect([...start]).toEqual([-1.2, 1]);
});

test("says so when it runs out of iterations", () => {
  expect(minimise(rosenbrock, Float64Array.of(-1.2, 1), { maxIterations: 3 })).toMatchObject({
    converged: false,
    iterations: 3,
  });
});

test("backs away from points where the objective is not defined", () => {
  const barrier: Objective = ([x], gradient) => {
    gradient[0] = 100 - 1 / x;
    return 100 * x - Math.log(x);
  };
  expect(minimise(barrier, Float64Array.of(0.5)).point[0]).toBeCloseTo(0.01, 5);
});

test("a diagonal preconditioner solves a badly scaled problem of a million parameters at once", () => {
  const stiffness = Float64Array.from({ length: 1e6 }, (_, at) => 10 ** (at % 7));
  const springs: Objective = (point, gradient) =>
    point.reduce((energy, x, at) => {
      gradient[at] = stiffness[at] * (x - 2);
      return energy + (stiffness[at] * (x - 2) ** 2) / 2;
    }, 0);
  const { point, iterations } = minimise(springs, new Float64Array(1e6), {
    precondition: (vector) => vector.set(vector.map((value, at) => value / stiffness[at])),
  });
  expect(iterations).toBe(1);
  expect(point.every((x) => Math.abs(x - 2) < 1e-9)).toBe(true);
});
