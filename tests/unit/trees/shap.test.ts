import { describe, expect, test } from "vitest";
import { softmaxRows } from "@/lib/learning/probabilities";
import { columnValues } from "@/lib/learning/trees/columns";
import { randomForest } from "@/lib/learning/trees/forests";
import { rootOf, type Tree, type TreeModel } from "@/lib/learning/trees/tree-model";
import { treeShap } from "@/lib/learning/trees/tree-shap";
import { column, LEARNERS, largestGap, mixedData, RUN, train } from "./tables";

const factorial = (count: number): number => (count < 2 ? 1 : count * factorial(count - 1));

/** Shapley's own formula, over every set of known features. */
function bruteForce(model: TreeModel, row: number[], feature: number, output: number) {
  const walk = (tree: Tree, node: number, known: number): number => {
    const offset = output - tree.firstOutput;
    if (node < 0) return offset >= 0 && offset < tree.width ? tree.leaves[~node * tree.width + offset] : 0;
    const [test, left, right] = tree.splits.subarray(3 * node);
    const value = row[test >> 1];
    const goesLeft = Number.isNaN(value) ? test & 1 : +(value <= tree.thresholds[node]);
    const share = known & (1 << model.columns[test >> 1].feature) ? goesLeft : tree.leftShares[node];
    return share * walk(tree, left, known) + (1 - share) * walk(tree, right, known);
  };
  const score = (known: number) =>
    model.trees.reduce((sum, tree) => sum + model.scale * walk(tree, rootOf(tree), known), 0);
  let value = 0;
  for (let known = 0; known < 2 ** model.featureCount; known++) {
    if (known & (1 << feature)) continue;
    const size = known.toString(2).replaceAll("0", "").length;
    const weight = (factorial(size) * factorial(model.featureCount - size - 1)) / factorial(model.featureCount);
    value += weight * (score(known | (1 << feature)) - score(known));
  }
  return value;
}

describe.each(LEARNERS)("%s", (_, learner) => {
  test.each([0, 2, 3])("SHAP values equal a brute-force calculation, with %i classes", async (classCount) => {
    const model = await train(learner, mixedData(300, classCount), {
      treeCount: 2,
      rounds: 2,
      maxDepth: 7,
      minLeafRows: 2,
      median: false,
    });
    const { table } = mixedData(6, 0, 9);
    table.features[1].values[0] = NaN;
    const columns = columnValues(model, table);
    const outputs = model.base.length;
    const expected = column(6 * 6 * outputs, (cell) => {
      const row = columns.map((values) => values[Math.floor(cell / outputs / 6)]);
      return bruteForce(model, row, Math.floor(cell / outputs) % 6, cell % outputs);
    });
    expect(Math.max(...expected)).toBeGreaterThan(0.001);
    expect(largestGap(treeShap(model, table, RUN).values, expected)).toBeLessThan(1e-12);
  });

  test.each([0, 3])("SHAP values of full-sized trees sum to the prediction, with %i classes", async (classCount) => {
    const model = await train(learner, mixedData(2000, classCount), { treeCount: 10, rounds: 20, median: false });
    const { table } = mixedData(20, 0, 9);
    const { expected, values } = treeShap(model, table, RUN);
    const outputs = expected.length;
    const scores = new Float64Array(20 * outputs).map((_, cell) => expected[cell % outputs]);
    for (const [cell, value] of values.entries())
      scores[Math.floor(cell / outputs / 6) * outputs + (cell % outputs)] += value;
    if (model.link === "softmax") softmaxRows(scores, outputs);
    expect(largestGap(scores, await learner.predict(model, table, RUN))).toBeLessThan(1e-10);
  });
});

test("SHAP values are the same on any number of threads", async () => {
  const model = await train(randomForest, mixedData(4000), { treeCount: 10 });
  const { table } = mixedData(150, 0, 9);
  expect(treeShap(model, table, { ...RUN, threads: 3 })).toEqual(treeShap(model, table, RUN));
});
