import { sharedArray } from "@/lib/threads/shared-arrays";
import { checkWhole } from "../checks";
import { allRows, take, takeTarget, weightsOf } from "../dataset";
import type { Learner, Target } from "../learner";
import { addProduct, type Matrix } from "../linear/matrix";
import {
  DEFAULT_ENCODING,
  type Design,
  designOf,
  type Encoding,
  type EncodingSettings,
  fitDesign,
  forEachBlock,
} from "../preparation/encoding";
import { addTarget, outputCount } from "../targets";
import { buildTree, type KdTree } from "./kd-tree";
import { nearestRows } from "./neighbour-search";
import { principalAxes } from "./principal-axes";

interface NeighbourState {
  encoding: Encoding;
  axes: Matrix | null;
  tree: KdTree;
  count: number;
  target: Target;
  weights: Float64Array;
}

function coordinatesOf(design: Design, rows: Uint32Array, axes: Matrix | null): Float32Array {
  const { width } = design.encoding;
  const coordinates = sharedArray(Float32Array, rows.length * width);
  forEachBlock(design, rows, (block, first) => {
    const values = axes ? new Float64Array(block.values.length) : block.values;
    if (axes) addProduct(values, block, axes);
    for (let at = 0, to = first * width; at < block.rows * width; at++) coordinates[to + at] = values[at];
  });
  return coordinates;
}

/** Exact, by Euclidean distance. Each neighbour votes with its row's weight. */
export const nearestNeighbours: Learner<EncodingSettings & { neighbours: number }, NeighbourState> = {
  tasks: ["classification", "regression"],
  defaults: { ...DEFAULT_ENCODING, neighbours: 5 },

  async fit(data, settings, { seed }) {
    checkWhole("neighbours", settings.neighbours, 1, 1000);
    const design = fitDesign(data, settings, seed);
    const weights = weightsOf(data);
    const voters = allRows(weights.length).filter((row) => weights[row] > 0);
    const count = Math.min(settings.neighbours, voters.length);
    const axes = await principalAxes(design);
    return {
      encoding: design.encoding,
      axes,
      tree: buildTree(coordinatesOf(design, voters, axes), design.encoding.width, count),
      count,
      target: takeTarget(data.target, voters),
      weights: take(weights, voters),
    };
  },

  async predict({ encoding, axes, tree, count, target, weights }, table, run) {
    const found = nearestRows(
      tree,
      coordinatesOf(designOf(encoding, table), allRows(table.rowCount), axes),
      count,
      run,
    );
    const outputs = outputCount(target);
    const predictions = new Float64Array(table.rowCount * outputs);
    for (let row = 0, first = 0; row < table.rowCount; row++, first += count) {
      let total = 0;
      for (let at = first; at < first + count; at++) total += weights[found[at]];
      for (let at = first; at < first + count; at++) {
        addTarget(predictions, row * outputs, target, found[at], weights[found[at]] / total);
      }
    }
    return predictions;
  },
};
