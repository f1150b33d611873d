import fc from "fast-check";
import { expect, test } from "vitest";
import { normalCdf, normalLogCdf, normalPdf, normalQuantile } from "@/lib/numerics/normal";

// From SciPy's ndtr and log_ndtr.
test.each([
  [-30, 4.906713927147908e-198, -454.32124395634327],
  [-16.01, 5.440490927374593e-58, -131.85606609285585],
  [-15.97, 1.0339294841311968e-57, -131.2139837240651],
  [-6.53, 3.288484567954244e-11, -24.1380091819172],
  [-1.96, 0.024997895148220435, -3.6889636517296385],
  [-0.03, 0.48803352658588733, -0.7173711734686046],
  [0, 0.5, -Math.LN2],
  [0.47, 0.6808224912174442, -0.3844536658153091],
  [3.2, 0.9993128620620841, -0.0006873741253904893],
  [9, 1.0, -1.1285884059538324e-19],
])("the distribution at %f is right to 12 digits", (x, cdf, logCdf) => {
  expect(normalCdf(x) / cdf).toBeCloseTo(1, 12);
  expect(normalLogCdf(x) / logCdf).toBeCloseTo(1, 12);
});

test("the ends are exact, and the logarithm outlasts underflow", () => {
  expect([-Infinity, Infinity].map(normalCdf)).toEqual([0, 1]);
  expect([0, 1].map(normalQuantile)).toEqual([-Infinity, Infinity]);
  expect(normalPdf(0)).toBeCloseTo(1 / Math.sqrt(2 * Math.PI), 15);
  expect(normalLogCdf(-100)).toBeCloseTo(-5005.524208694, 8);
});

test("the quantile undoes the distribution", () => {
  fc.assert(
    fc.property(fc.double({ min: -35, max: 4, noNaN: true }), (x) => {
      expect(normalQuantile(normalCdf(x))).toBeCloseTo(x, 10);
    }),
  );
});
