import { describe, expect, test } from "vitest";
import { packRecord, unpackRecord } from "@/lib/formats/stored-record";
import { allRows, takeRows, takeTable } from "@/lib/learning/dataset";
import { accuracy, regressionReport } from "@/lib/learning/evaluation/metrics";
import { LEARNERS } from "@/lib/learning/learners";
import { fitModel, predictModel } from "@/lib/learning/model";
import { sum } from "@/lib/numerics/vectors";
import { classes, halves, mixedTable, noise, run, tableOf } from "./tables";

const SETTINGS = {
  voting: { candidates: ["majority", "knn", "svm", "decision-tree"].map((learner) => ({ learner })) },
  lasso: { penalty: 0.01 },
  "elastic-net": { penalty: 0.01 },
};
const cases = Object.entries(LEARNERS)
  .flatMap(([learner, { tasks }]) => tasks.map((task) => ({ learner, task })))
  .filter(({ learner }) => learner !== "majority");

describe.each(cases)("$learner for $task", ({ learner, task }) => {
  const recipe = { learner, settings: SETTINGS[learner] };
  const [training, hidden] = halves(mixedTable(task), 700);

  test("learns from gaps and categories, and gives the same when refitted or reloaded", async () => {
    const model = await fitModel(recipe, training, run);
    const predictions = await predictModel(model, hidden.table, run);
    if (task === "regression") expect(regressionReport(hidden.target.values, predictions).r2).toBeGreaterThan(0.65);
    else {
      // The commonest class has a share of 0.35.
      expect(accuracy(hidden.target.labels, predictions)).toBeGreaterThan(0.6);
      expect(sum(predictions)).toBeCloseTo(hidden.table.rowCount, 4);
      expect(sum(predictions.filter((_, at) => at % 4 === 1))).toBe(0);
    }
    expect(await predictModel(unpackRecord(packRecord(model)), hidden.table, run)).toEqual(predictions);
    expect(await predictModel(await fitModel(recipe, training, run), hidden.table, run)).toEqual(predictions);
  });

  test("follows the heavier of two rows that disagree", async () => {
    const table = tableOf(noise(150, 2).map((column) => [...column, ...column]));
    const sides = Array.from(allRows(300), (row) => Number(row >= 150));
    const target = task === "regression" ? { task, values: Float64Array.from(sides) } : classes(sides, 2);
    const weights = Float64Array.from(sides, (side) => (side ? 9 : 1));
    const predictions = await predictModel(await fitModel(recipe, { table, target, weights }, run), table, run);
    const ofHeavier = task === "regression" ? predictions : predictions.filter((_, at) => at % 2 === 1);
    expect(sum(ofHeavier) / 300).toBeGreaterThan(0.6);
  });

  test.each([1, 2, 5])("gives finite answers after %i rows", async (count) => {
    const model = await fitModel(recipe, takeRows(training, allRows(count)), run);
    expect((await predictModel(model, hidden.table, run)).every(Number.isFinite)).toBe(true);
    expect(await predictModel(model, takeTable(hidden.table, allRows(0)), run)).toHaveLength(0);
  });
});
