import { describe, expect, test } from "vitest";
import { GridField } from "@/lib/estimate/fusion/grid-field";
import { solveJointly } from "@/lib/estimate/fusion/joint-solve";
import { LEVELS, nestedGrid, STREET_LEVEL } from "@/lib/estimate/fusion/nested-grid";
import { updateStepVariances } from "@/lib/estimate/fusion/step-variances";
import { cholesky, logDeterminant, solveCholesky } from "@/lib/numerics/cholesky";
import { seededRandom, standardNormal } from "@/lib/numerics/random";
import { dot } from "@/lib/numerics/vectors";

const [POINTS, OBSERVED] = [60, 40];
const random = seededRandom(3);
const scatter = () => new Float64Array(POINTS).map(() => standardNormal(random) * 10 ** (4 * random() - 2.5));
const grid = nestedGrid({ eastKm: scatter(), northKm: scatter() }, random);
const steps = Array.from({ length: LEVELS }, () => 0.02 + 0.2 * random());
const precisions = new Float64Array(OBSERVED).map(() => 0.2 + 2 * random());
const readings = precisions.map(() => 1.5 * standardNormal(random));
const pulls = readings.map((reading, at) => reading * precisions[at]);

function priorCovariance(one: number, other: number, variances: number[], { leaves, parents } = grid) {
  let [a, b, total] = [leaves[one], leaves[other], 0];
  for (let level = 0; level < LEVELS; level++, a = parents[a], b = parents[b]) if (a === b) total += variances[level];
  return total;
}

function denseFactor(variances: number[]) {
  const matrix = new Float64Array(OBSERVED ** 2).map((_, at) => {
    const [row, column] = [Math.floor(at / OBSERVED), at % OBSERVED];
    return priorCovariance(row, column, variances) + (row === column ? 1 / precisions[row] : 0);
  });
  return cholesky(matrix, OBSERVED);
}

describe("a field on a nested grid", () => {
  const factor = denseFactor(steps);
  const withObserved = (point: number) => readings.map((_, row) => priorCovariance(point, row, steps));
  const covariance = (one: number, other: number) =>
    priorCovariance(one, other, steps) - dot(withObserved(one), solveCholesky(factor, withObserved(other)));
  const field = new GridField(grid, steps, precisions);

  test("has the means and variances of dense kriging", () => {
    const dual = solveCholesky(factor, readings.slice());
    for (let point = 0; point < POINTS; point++) {
      expect(field.means(pulls)[grid.leaves[point]]).toBeCloseTo(dot(withObserved(point), dual), 10);
      expect(field.variances()[grid.leaves[point]]).toBeCloseTo(covariance(point, point), 10);
    }
  });

  test("gives a sum the variance that its points' covariances add up to", () => {
    const weights = new Float64Array(POINTS - OBSERVED).map(() => random());
    const groups = [Uint32Array.of(0, 1, 2, 3, 4, 5, 6, 7), Uint32Array.of(7, 12, 19), new Uint32Array(0)];
    field.sumVariances(groups, weights, OBSERVED).forEach((variance, group) => {
      const members = [...groups[group]];
      const terms = members.flatMap((a) =>
        members.map((b) => weights[a] * weights[b] * covariance(OBSERVED + a, OBSERVED + b)),
      );
      expect(variance).toBeCloseTo(
        terms.reduce((a, b) => a + b, 0),
        10,
      );
    });
  });

  test("learns street-scale variances at which finite differences find the log posterior flat", () => {
    let learned = steps;
    for (let round = 0; round < 200; round++) {
      learned = updateStepVariances([new GridField(grid, learned, precisions)], pulls, learned, steps);
    }
    const cost = (level: number, variance: number) => {
      const lower = denseFactor(learned.with(level, variance));
      const prior = 6 * (Math.log(variance) + steps[level] / variance);
      return logDeterminant(lower, OBSERVED) + dot(readings, solveCholesky(lower, readings.slice())) + prior;
    };
    for (let level = 0; level <= STREET_LEVEL; level++) {
      const rise = cost(level, learned[level] * 1.0001) - cost(level, learned[level] / 1.0001);
      expect(Math.abs(rise / 0.0002)).toBeLessThan(1e-4);
      expect(cost(level, learned[level])).toBeLessThan(cost(level, steps[level]));
    }
  });

  test("weakens even a level that it can hardly measure, when no place differs from another", () => {
    const learned = updateStepVariances([field], new Float64Array(OBSERVED), steps, steps);
    expect(learned[LEVELS - 1]).toBeLessThan(0.5 * steps[LEVELS - 1]);
  });

  test("solved jointly with another grid, has the means of kriging with their mean covariance", () => {
    const other = nestedGrid({ eastKm: scatter(), northKm: scatter() }, random);
    const covarianceOf = (a: number, b: number) =>
      (priorCovariance(a, b, steps) + priorCovariance(a, b, steps, other)) / 2;
    const { dual, unexplained } = solveJointly([grid, other], steps, precisions, pulls);
    readings.forEach((reading, row) => {
      const explained =
        dot(
          dual.map((_, column) => covarianceOf(row, column)),
          dual,
        ) +
        dual[row] / precisions[row];
      expect(unexplained[row]).toBeCloseTo(precisions[row] * (reading - explained), 8);
      expect(explained).toBeCloseTo(reading, 1);
    });
  });
});

test("over many grids, two points share a cell by their distance and not their bearing", () => {
  const points = { eastKm: Float64Array.of(-5000, -5000.01, -5000), northKm: Float64Array.of(9, 9, 9.01) };
  const grids = Array.from({ length: 3000 }, () => nestedGrid(points, random));
  // A square of side 1, turned at random, holds both ends of a segment d with chance 1 − 4d/π + d²/π.
  const chance = 1 - 4 / 3 / Math.PI + 1 / 9 / Math.PI;
  for (const other of [1, 2]) {
    expect(grids.filter(({ leaves }) => leaves[0] === leaves[other]).length / grids.length).toBeCloseTo(chance, 1.5);
  }
});
