import type { FeatureTable } from "@/lib/learning/learner";
import { sum } from "@/lib/numerics/vectors";
import { columnValues } from "./columns";
import { leafAdder } from "./predict-trees";
import { rowNumbers } from "./ranks";
import type { TreeModel } from "./tree-model";

/** Bounds the memory for every tree's answer to every row. */
const BATCH_ROWS = 4096;

/** For each row, the lowest of the trees' answers that has half of the weight at or below it. */
export function predictMedian(model: TreeModel, weights: Float64Array, table: FeatureTable): Float64Array {
  const outputCount = weights.length;
  const trees = model.trees.map((tree, firstOutput) => ({ ...tree, firstOutput }));
  const columns = columnValues(model, table);
  const half = sum(weights) / 2;
  const order = [...rowNumbers(outputCount)];
  const medians = new Float64Array(table.rowCount);
  for (let first = 0; first < table.rowCount; first += BATCH_ROWS) {
    const count = Math.min(BATCH_ROWS, table.rowCount - first);
    const scores = new Float64Array(count * outputCount);
    leafAdder({ trees, values: columns.map((column) => column.subarray(first)), scores, outputCount }, count)(0, count);
    for (let row = 0; row < count; row++) {
      const start = row * outputCount;
      order.sort((a, b) => scores[start + a] - scores[start + b] || a - b);
      let place = 0;
      for (let passed = weights[order[0]]; passed < half; passed += weights[order[place]]) place++;
      medians[first + row] = scores[start + order[place]];
    }
  }
  return medians;
}
