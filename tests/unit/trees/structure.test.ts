import fc from "fast-check";
import { expect, test } from "vitest";
import { adaBoost } from "@/lib/learning/trees/ada-boost";
import { boostedDepthwise, boostedLeafwise, boostedSymmetric } from "@/lib/learning/trees/boosters";
import { findBundles } from "@/lib/learning/trees/bundles";
import { decisionTree, extraTrees, randomForest } from "@/lib/learning/trees/forests";
import { rankColumn } from "@/lib/learning/trees/ranks";
import { treeShap } from "@/lib/learning/trees/tree-shap";
import { seededRandom } from "@/lib/numerics/random";
import { classes, column, fitAndPredict, largestGap, mixedData, RUN, response, tableOf, train } from "./tables";

test("ranks keep the order and value of any floats, few or many", () => {
  const check = (numbers: number[]) => {
    const values = Float32Array.from(numbers);
    const { codes, distinct } = rankColumn(values);
    expect(Array.from(codes, (code) => (code === 0 ? NaN : distinct[code - 1] + 0))).toEqual(
      [...values].map((x) => x + 0),
    );
    expect(distinct.every((value, index) => index === 0 || value > distinct[index - 1])).toBe(true);
  };
  const many = column(1500, (row) => (row - 700) / 3);
  fc.assert(
    fc.property(fc.array(fc.float()), (numbers) => {
      check([...numbers, 0, -0, NaN]);
      check([...numbers, -0, NaN, ...many]);
    }),
  );
});

test("columns that a row's site fixes are bundled, and continuous ones are not", () => {
  const ranked = mixedData(400).table.features.map((feature) => rankColumn(feature.values));
  expect(findBundles(ranked, 400).map(({ columns, samples }) => [columns, samples.length])).toEqual([[[2, 3, 4], 8]]);
});

test.each(Object.entries({ decisionTree, boostedDepthwise, boostedLeafwise, boostedSymmetric }))(
  "%s predicts the same whether or not columns are bundled",
  async (_, learner) => {
    // 200 rows are too few for a bundle of eight groups. Rows of no weight make them enough.
    const { table, target } = mixedData(200);
    const columns = table.features.slice(0, 5).map((feature) => [...feature.values]);
    const values = target.task === "regression" ? [...target.values] : [];
    const settings = { rounds: 3, maxDepth: 4, minLeafRows: 5 };
    const plain = await fitAndPredict(learner, { table: tableOf(...columns), target }, undefined, settings);
    const padded = {
      table: tableOf(...columns.map((numbers) => [...numbers, ...numbers])),
      target: response([...values, ...values]),
      weights: Float64Array.from(column(400, (row) => +(row < 200))),
    };
    expect(largestGap(await fitAndPredict(learner, padded, tableOf(...columns), settings), plain)).toBeLessThan(1e-6);
  },
);

test.each(Object.entries({ decisionTree, extraTrees }))("%s, fully grown, recalls every row", async (_, learner) => {
  const random = seededRandom(5);
  const { table } = mixedData(20_000);
  const labels = column(20_000, () => Math.floor(3 * random()));
  const predicted = await fitAndPredict(learner, { table, target: classes(labels, 3) }, table, { treeCount: 2 });
  expect(labels.filter((label, row) => predicted[3 * row + label] !== 1)).toEqual([]);
});

test("a tree finds a step among more values than it has buckets", async () => {
  const data = {
    table: tableOf(column(100_000, (row) => row)),
    target: classes(
      column(100_000, (row) => +(row > 61_234)),
      2,
    ),
  };
  expect([...(await fitAndPredict(decisionTree, data, tableOf([61_234.4, 61_234.6])))]).toEqual([1, 0, 0, 1]);
});

test("a forest stores each class's pure leaves once", async () => {
  const { trees } = await train(randomForest, mixedData(2000, 3), { treeCount: 2 });
  expect(trees.map((tree) => tree.leaves.length)).toEqual([9, 9]);
});

test("no leaf has fewer rows than asked", async () => {
  const predicted = await fitAndPredict(decisionTree, mixedData(3000), undefined, { minLeafRows: 25 });
  const sizes = [...new Set(predicted)].map((leaf) => predicted.filter((value) => value === leaf).length);
  expect(Math.min(...sizes)).toBe(25);
});

test("predictions are the same on any number of threads", async () => {
  const model = await train(randomForest, mixedData(3000), { treeCount: 50 });
  const { table } = mixedData(70_000, 0, 2);
  const together = await randomForest.predict(model, table, { ...RUN, threads: 3 });
  expect(largestGap(together, await randomForest.predict(model, table, RUN))).toBe(0);
});

test("AdaBoost answers with its trees' weighted median, which TreeSHAP refuses", async () => {
  const fitted = await train(adaBoost, { table: tableOf([1]), target: response([1]) });
  const trees = [7, 1, 100, 3].map((value) => ({ ...fitted.trees[0], leaves: Float64Array.of(value) }));
  const model = { ...fitted, trees, medianWeights: Float64Array.of(2, 1, 3, 1) };
  const predicted = await adaBoost.predict(model, tableOf(column(5000, (row) => row)), RUN);
  expect([...new Set(predicted)]).toEqual([7]);
  expect(() => treeShap(model, tableOf([1]), RUN)).toThrow("median");
});
