import { seededRandom, shuffle } from "@/lib/numerics/random";
import { allRows } from "../dataset";
import type { FeatureTable, Run } from "../learner";
import { type Model, predictModel, preparedTable, spreadOutputs } from "../model";
import { quietly } from "../runs";
import type { TreeModel } from "../trees/tree-model";
import { type Attribution, treeShap } from "../trees/tree-shap";

export function treesOf({ state }: Model): TreeModel | null {
  return state instanceof Object && "trees" in state ? (state as TreeModel) : null;
}

/**
 * What each of the model's columns adds to each output of each row. For trees this is exact TreeSHAP, in their scores.
 * For any other learner it is sampled against `background`, a few dozen typical rows, and is in its predictions.
 * Either way a row's values and `expected` sum to its output.
 */
export async function shapValues(
  model: Model,
  table: FeatureTable,
  background: FeatureTable,
  run: Run,
): Promise<Attribution> {
  const trees = treesOf(model);
  // A median of trees is no sum of them, which TreeSHAP needs.
  if (!trees || trees.medianWeights)
    return sampledShap(model, preparedTable(model, table), preparedTable(model, background), run);
  const { expected, values } = treeShap(trees, preparedTable(model, table), run);
  return { expected: spreadOutputs(model, expected), values: spreadOutputs(model, values) };
}

/** For each column and output, the mean size of its values. */
export function meanAbsoluteShap({ expected, values }: Attribution, columnCount: number): number[][] {
  const totals = new Float64Array(columnCount * expected.length);
  for (let at = 0; at < values.length; at++) totals[at % totals.length] += Math.abs(values[at]);
  const rowCount = values.length / totals.length;
  return Array.from({ length: columnCount }, (_, column) =>
    Array.from(expected, (_, output) => totals[column * expected.length + output] / rowCount),
  );
}

/**
 * Walks from each background row to the explained one, a column at a time, in a random order and in its reverse
 * (Štrumbelj and Kononenko 2014). The two orders together are exact wherever columns act at most in pairs.
 */
async function sampledShap(
  model: Model,
  table: FeatureTable,
  background: FeatureTable,
  run: Run,
): Promise<Attribution> {
  const { outputs } = model;
  const width = table.features.length;
  const random = seededRandom(run.seed);
  const walkCount = 2 * background.rowCount;
  const stops = width + 1;
  const expected = new Float64Array(outputs);
  const values = new Float64Array(table.rowCount * width * outputs);
  for (let row = 0; row < table.rowCount; row++) {
    // For each walk, the step at which each column changes.
    const turns = Array.from({ length: background.rowCount }, () => shuffle(allRows(width), random)).flatMap(
      (forward) => [forward, forward.map((turn) => width - 1 - turn)],
    );
    const features = table.features.map((feature, column) => {
      const along = new Float32Array(walkCount * stops).fill(feature.values[row]);
      turns.forEach((turn, walk) => {
        along.fill(background.features[column].values[walk >> 1], walk * stops, walk * stops + turn[column] + 1);
      });
      return { ...feature, values: along };
    });
    const given = await predictModel(model, { rowCount: walkCount * stops, features }, quietly(run));
    turns.forEach((turn, walk) => {
      for (let output = 0; output < outputs; output++) {
        if (row === 0) expected[output] += given[walk * stops * outputs + output] / walkCount;
        turn.forEach((step, column) => {
          const before = (walk * stops + step) * outputs + output;
          values[(row * width + column) * outputs + output] += (given[before + outputs] - given[before]) / walkCount;
        });
      }
    });
    run.progress((row + 1) / table.rowCount);
  }
  return { expected, values };
}
