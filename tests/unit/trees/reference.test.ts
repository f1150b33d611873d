import { expect, test } from "vitest";
import { adaBoost } from "@/lib/learning/trees/ada-boost";
import { boostedDepthwise, boostedLeafwise } from "@/lib/learning/trees/boosters";
import { decisionTree } from "@/lib/learning/trees/forests";
import reference from "@/tests/fixtures/trees/reference.json";
import { classes, largestGap, RUN, response, tableOf, train } from "./tables";

const table = tableOf(...reference.columns);
const gappy = tableOf(
  ...reference.columns.map((values, at) => values.map((x, row) => (reference.gaps[at][row] ? NaN : x))),
);
const weights = Float64Array.from(reference.weights);
const [values, three] = [response(reference.response), classes(reference.labels, 3)];
const two = classes(reference.labels.map(Math.sign), 2);
const small = { maxDepth: 3, minLeafRows: 8 };
const light = { rounds: 8, maxLeaves: 6, minLeafRows: 10 };
const extreme = { rounds: 8, maxDepth: 3 };

test.each([
  ["tree classes", decisionTree, small, { table, target: three, weights }],
  ["tree response", decisionTree, small, { table, target: values, weights }],
  ["tree missing", decisionTree, small, { table: gappy, target: values, weights }],
  ["adaboost", adaBoost, { rounds: 10 }, { table, target: three, weights }],
  ["leafwise response", boostedLeafwise, light, { table, target: values }],
  ["leafwise missing", boostedLeafwise, light, { table: gappy, target: values }],
  [
    "leafwise classes",
    boostedLeafwise,
    { ...light, minLeafRows: 1, minLeafCurvature: 3 },
    { table, target: three, weights },
  ],
  ["depthwise response", boostedDepthwise, extreme, { table, target: values, weights }],
  ["depthwise two classes", boostedDepthwise, extreme, { table, target: two, weights }],
] as const)("%s: predicts what the library it follows does", async (name, learner, settings, data) => {
  const expected = reference.expected[name];
  const model = await train(learner, data, settings);
  const predicted = await learner.predict(model, data.table, RUN);
  expect(largestGap(predicted.subarray(0, expected.predicted.length), expected.predicted)).toBeLessThan(2e-5);
  if ("importance" in expected) expect(largestGap(model.importance, expected.importance)).toBeLessThan(2e-6);
});
