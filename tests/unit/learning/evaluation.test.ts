import fc from "fast-check";
import { expect, test } from "vitest";
import { calibration, roc } from "@/lib/learning/evaluation/curves";
import { areaFolds, stratifiedFolds, stratifiedHoldOut } from "@/lib/learning/evaluation/splits";
import { collinearity } from "@/lib/learning/explanation/collinearity";
import { mutualInformation } from "@/lib/learning/explanation/relevance";
import { shapValues } from "@/lib/learning/explanation/shapley";
import { LEARNERS } from "@/lib/learning/learners";
import { fitModel, predictModel } from "@/lib/learning/model";
import { proposePlace } from "@/lib/learning/tuning/parzen";
import { SEARCH_SPACES, settingsAt } from "@/lib/learning/tuning/search-space";
import { tune } from "@/lib/learning/tuning/tune";
import { seededRandom } from "@/lib/numerics/random";
import { classes, expectNear, halves, mixedTable, noise, run, tableOf } from "./tables";

test("stratified folds hide every row once, and share each class out evenly", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 5, maxLength: 200, size: "max" }), (labels) => {
      const folds = stratifiedFolds(classes(labels, 4), 5, seededRandom(1));
      expect(folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...labels.keys()]);
      for (const { train, test } of folds) expect(new Set([...train, ...test]).size).toBe(train.length + test.length);
      for (const label of new Set(labels)) {
        const counts = folds.map(({ test }) => test.filter((row) => labels[row] === label).length);
        expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test("a hold-out keeps the class shares, and never takes a class's only row", () => {
  const labels = [2, ...Array(80).fill(0), ...Array(20).fill(1)];
  const { test } = stratifiedHoldOut(classes(labels, 3), 0.2, seededRandom(1));
  expect([0, 1, 2].map((label) => test.filter((row) => labels[row] === label).length)).toEqual([16, 4, 0]);
});

test("area folds keep each village whole, shrink in one town, and do not exist at one point", () => {
  const villages = Array.from({ length: 400 }, (_, row) => row % 20);
  const spaced = (degrees) => ({
    lon: Float64Array.from(villages, (at) => 36 + at * degrees),
    lat: new Float64Array(400).fill(37),
  });
  const { splits, sideKm } = areaFolds(spaced(0.1), 5, seededRandom(1));
  expect(sideKm).toBe(5);
  expect(splits.map(({ test }) => [test.length, new Set(test.map((row) => villages[row])).size])).toEqual(
    Array(5).fill([80, 4]),
  );
  expect(areaFolds(spaced(0.004), 5, seededRandom(1)).sideKm).toBe(0.625);
  expect(areaFolds(spaced(0), 5, seededRandom(1)).splits).toEqual([]);
});

test("calibration counts how often a class occurred at each probability, and one class alone has no ROC", () => {
  const probabilities = Float64Array.of(0.75, 0.25, 0.75, 0.25, 0, 1);
  expect(calibration(Int32Array.of(0, 1, 1), probabilities, 1)).toEqual([
    { predicted: 0.25, observed: 0.5, count: 2 },
    { predicted: 1, observed: 1, count: 1 },
  ]);
  expect(roc(Int32Array.of(1, 1, 1), probabilities, 1).auc).toBeNull();
});

test("mutual information is ln 2 for a column that settles two even classes, and nothing for noise", () => {
  const [telling, idle] = tableOf(noise(4000, 2)).features;
  const sorted = telling.values.toSorted();
  const target = classes(
    telling.values.map((value) => Number(value >= sorted[2000])),
    2,
  );
  expect(mutualInformation(telling, target)).toBeCloseTo(Math.LN2, 2);
  expect(mutualInformation(idle, target)).toBeLessThan(0.002);
});

test("a column that others explain has a huge variance inflation, and a constant is left out", () => {
  const [x, y, z] = noise(200, 3);
  const table = tableOf([x, y, x.map((value, row) => value - y[row]), z, z.map(() => 1)]);
  const { names, vif } = collinearity({
    table,
    target: classes(
      z.map(() => 0),
      1,
    ),
  });
  expect(names).toEqual(["x0", "x1", "x2", "x3"]);
  expect(vif.map((value) => value > 1e6)).toEqual([true, true, true, false]);
});

test.each(["logistic", "random-forest"])("the SHAP values of %s sum to its predictions", async (learner) => {
  const [training, rest] = halves(mixedTable("classification", 330), 300);
  const [explained, background] = halves(rest, 10);
  const model = await fitModel({ learner }, training, run);
  const { expected, values } = await shapValues(model, explained.table, background.table, run);
  const sums = Float64Array.from({ length: 10 * 4 }, (_, at) => expected[at % 4]);
  for (const [at, value] of values.entries()) sums[Math.floor(at / 20) * 4 + (at % 4)] += value;
  expectNear(sums, await predictModel(model, explained.table, run), 1e-6);
});

test("sampled SHAP gives a line's slope times the distance from the background", async () => {
  const [x, y] = noise(50, 2);
  const target = { task: "regression", values: Float64Array.from(x, (value, row) => 3 * value - 2 * y[row]) };
  const model = await fitModel({ learner: "linear" }, { table: tableOf([x, y]), target }, run);
  const { values } = await shapValues(
    model,
    tableOf([[2], [5]]),
    tableOf([
      [0, 2],
      [1, 1],
    ]),
    run,
  );
  expectNear(values, [3, -8], 1e-5);
});

test.each(["grid", "tpe"])("%s search finds that noisy labels want many neighbours", async (method) => {
  const [x, blur] = noise(600, 2);
  const data = {
    table: tableOf([x]),
    target: classes(
      x.map((value, row) => Number(value + 2 * blur[row] > 0)),
      2,
    ),
  };
  const splits = stratifiedFolds(data.target, 3, seededRandom(1));
  const { best, trials } = await tune({ learner: "knn" }, { method }, data, splits, run);
  expect(trials).toHaveLength(method === "grid" ? 7 : 21);
  expect(best.settings.neighbours).toBeGreaterThan(15);
});

test("TPE gets nearer to the bottom of a bowl than as many random trials", () => {
  const dimensions = Array(3).fill({ low: 0, high: 1 });
  const meanBest = (propose) => {
    let total = 0;
    for (let seed = 0; seed < 20; seed++) {
      const [random, tried] = [seededRandom(seed), []];
      while (tried.length < 40) {
        const place = propose(tried, random);
        tried.push({ place, loss: Math.hypot(place[0] - 0.2, place[1] - 0.7, place[2] - 0.9) });
      }
      total += Math.min(...tried.map(({ loss }) => loss));
    }
    return total / 20;
  };
  const blind = meanBest((_, random) => dimensions.map(random));
  expect(meanBest((tried, random) => proposePlace(dimensions, tried, random))).toBeLessThan(0.6 * blind);
});

test.each(Object.keys(SEARCH_SPACES))("%s accepts both ends of its search space", async (learner) => {
  const data = mixedTable(LEARNERS[learner].tasks[0], 60);
  for (const end of [0, 1]) {
    const model = await fitModel({ learner, settings: settingsAt(SEARCH_SPACES[learner], [end, end]) }, data, run);
    expect((await predictModel(model, data.table, run)).every(Number.isFinite)).toBe(true);
  }
});

test("AdaBoost's median of trees is explained by sampling", async () => {
  const [training, rest] = halves(mixedTable("regression", 210), 200);
  const [explained, background] = halves(rest, 1);
  const model = await fitModel({ learner: "adaboost" }, training, run);
  const { expected, values } = await shapValues(model, explained.table, background.table, run);
  expectNear(
    [values.reduce((total, value) => total + value, expected[0])],
    await predictModel(model, explained.table, run),
    1e-6,
  );
});
