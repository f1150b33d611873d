import { allRows } from "../dataset";
import type { FeatureTable } from "../learner";
import { designOf, type Encoding, forEachBlock } from "../preparation/encoding";
import { repeatRow, softmaxRows } from "../probabilities";
import { addProduct, matrix, transposed } from "./matrix";

export interface LinearModel {
  encoding: Encoding;
  /** A row for each output, over the encoded columns. */
  coefficients: Float64Array;
  intercepts: Float64Array;
}

export async function linearScores(model: LinearModel, table: FeatureTable): Promise<Float64Array> {
  const { encoding, coefficients, intercepts } = model;
  const scores = repeatRow(intercepts, table.rowCount);
  const slopes = transposed(matrix(intercepts.length, encoding.width, coefficients));
  forEachBlock(designOf(encoding, table), allRows(table.rowCount), (block, first) => {
    addProduct(scores.subarray(first * intercepts.length), block, slopes);
  });
  return scores;
}

export async function linearProbabilities(model: LinearModel, table: FeatureTable): Promise<Float64Array> {
  return softmaxRows(await linearScores(model, table), model.intercepts.length);
}
