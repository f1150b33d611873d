import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";
import { describe, expect, test } from "vitest";
import { InputError } from "@/lib/formats/input-error";
import { seededRandom } from "@/lib/numerics/random";
import {
  classes,
  column,
  fitAndPredict,
  LEARNERS,
  largestGap,
  mixedData,
  names,
  RUN,
  response,
  squaredError,
  tableOf,
  train,
} from "./tables";

const winners = (probabilities: Float64Array) =>
  column(probabilities.length / 2, (row) => +(probabilities[2 * row + 1] > 0.5));

describe.each(LEARNERS)("%s", (_, learner) => {
  test("explains most of a response in new rows, and its state can be saved", async () => {
    const unseen = mixedData(500, 0, 2);
    const model = deserialize(serialize(await train(learner, mixedData(2000))));
    const constant = new Float64Array(500).fill(0.38);
    const error = squaredError(await learner.predict(model, unseen.table, RUN), unseen);
    expect(error).toBeLessThan(0.2 * squaredError(constant, unseen));
    expect(model.importance.reduce((sum: number, share: number) => sum + share)).toBeCloseTo(1, 12);
    expect(model.importance[0]).toBeGreaterThan(0.2);
  });

  test("gives probabilities that sum to 1, and none to a class that it never met", async () => {
    const { table } = mixedData(300);
    const target = classes(
      table.features[0].values.map((value) => [1, 3, 4][Math.floor(3 * value)]),
      6,
    );
    const predicted = await fitAndPredict(learner, { table, target });
    for (const [row, label] of target.labels.entries()) {
      const shares = [...predicted.subarray(6 * row, 6 * row + 6)];
      expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 12);
      expect(shares[0] + shares[2] + shares[5]).toBeLessThan(1e-10);
      expect(shares.indexOf(Math.max(...shares))).toBe(label);
    }
  });

  test("learns from the fact that a value is missing", async () => {
    const labels = column(200, (row) => row % 2);
    const data = { table: tableOf(labels.map((label, row) => (label ? NaN : row))), target: classes(labels, 2) };
    expect(winners(await fitAndPredict(learner, data, tableOf([NaN, 50, -9, 900])))).toEqual([1, 0, 0, 0]);
  });

  test("tells a missing value from the lowest", async () => {
    const labels = column(100, (row) => row % 2);
    const data = { table: tableOf(labels.map((label) => (label ? NaN : -Infinity))), target: classes(labels, 2) };
    expect(winners(await fitAndPredict(learner, data, tableOf([NaN, -Infinity])))).toEqual([1, 0]);
  });

  test("tells apart infinite values, and neighbouring floats", async () => {
    for (const pair of [
      [-Infinity, Infinity],
      [1, 1 + 2 ** -23],
      [-Infinity, -3e38],
      [-1e-45, -0],
    ]) {
      const labels = column(100, (row) => row % 2);
      const data = { table: tableOf(labels.map((label) => pair[label])), target: classes(labels, 2) };
      expect(winners(await fitAndPredict(learner, data, tableOf(pair)))).toEqual([0, 1]);
    }
  });

  test("follows the weights, and ignores rows of weight zero", async () => {
    const labels = column(300, (row) => +(row % 3 === 0));
    const table = tableOf(labels.map(() => 1));
    const weights = Float64Array.from(labels, (label) => (label ? 9 : 1));
    expect(winners(await fitAndPredict(learner, { table, target: classes(labels, 2), weights }, tableOf([1])))).toEqual(
      [1],
    );
    const data = {
      table: tableOf(column(300, (row) => row)),
      target: response(labels.map((label) => (label ? 5 : 1e6))),
    };
    const predicted = await fitAndPredict(learner, { ...data, weights: Float64Array.from(labels) });
    expect(
      largestGap(
        predicted,
        column(300, () => 5),
      ),
    ).toBeLessThan(1e-9);
  });

  test("matches categories by name, among thousands", async () => {
    const places = column(24_000, (row) => row % 2000);
    const table = tableOf(places);
    table.features[0].categories = names(2000);
    const target = classes(
      places.map((place) => +(place % 7 < 3)),
      2,
    );
    const asked = tableOf([0, 1, 2, 3, NaN]);
    asked.features[0].categories = ["c1403", "c1400", "c8", "new"];
    const predicted = await fitAndPredict(learner, { table, target }, asked, { treeCount: 10, rounds: 20 });
    expect(winners(predicted).slice(0, 3)).toEqual([0, 1, 1]);
    expect(predicted.every(Number.isFinite)).toBe(true);
  });

  test("does not mistake a column of row ids for a signal", async () => {
    const data = mixedData(2000);
    data.table.features.push({
      name: "id",
      values: Float32Array.from(column(2000, (row) => row)),
      categories: names(2000),
    });
    expect((await train(learner, data, { treeCount: 10 })).importance[6]).toBe(0);
  });

  test("copes with one row, one class, no features and nothing to predict", async () => {
    expect([...(await fitAndPredict(learner, { table: tableOf([1]), target: response([4]) }))][0]).toBeCloseTo(4, 12);
    const oneClass = { table: tableOf([1, 2, NaN]), target: classes([1, 1, 1], 2) };
    expect(largestGap(await fitAndPredict(learner, oneClass, tableOf([7])), [0, 1])).toBeLessThan(1e-10);
    expect(await fitAndPredict(learner, oneClass, tableOf([]))).toHaveLength(0);
    const bare = { table: { rowCount: 2, features: [] }, target: response([3, 3]) };
    expect(largestGap(await fitAndPredict(learner, bare), [3, 3])).toBeLessThan(1e-12);
  });

  test("refuses bad rows and settings", async () => {
    const table = tableOf([1, 2]);
    const target = response([1, 2]);
    await expect(train(learner, { table: tableOf([]), target: response([]) })).rejects.toThrow("no rows");
    await expect(train(learner, { table, target: response([1, NaN]) })).rejects.toThrow("no target");
    await expect(train(learner, { table, target, weights: Float64Array.of(1, -1) })).rejects.toThrow("negative");
    await expect(train(learner, { table, target }, { maxDepth: 2.5 })).rejects.toThrow(InputError);
    await expect(fitAndPredict(learner, { table, target }, tableOf([1], [2]))).rejects.toThrow("2 features");
  });
});

// These are large enough that workers start and take their share. A single tree and AdaBoost use one thread.
describe.each(LEARNERS.filter(([name]) => name !== "decisionTree" && name !== "adaBoost"))("%s", (_, learner) => {
  test.each([0, 4])("is the same model on any number of threads, with %i classes", async (classCount) => {
    const data = mixedData(30_000, classCount);
    const random = seededRandom(3);
    data.weights = Float64Array.from(column(30_000, random));
    const settings = {
      treeCount: classCount ? 26 : 14,
      rounds: classCount ? 50 : 180,
      rowShare: 0.8,
      featureShare: 0.8,
    };
    const alone = await train(learner, data, settings);
    const run = { ...RUN, threads: 3 };
    expect(isDeepStrictEqual(await train(learner, data, settings, run), alone)).toBe(true);
  });
});
