import { seededRandom } from "@/lib/numerics/random";
import { take, takeRows, takeTable, takeTarget } from "../dataset";
import type { Dataset, Run } from "../learner";
import { fitModel, type Model, predictModel, type Recipe } from "../model";
import { quietly, stepOf } from "../runs";
import { accuracy, type Loss, regressionReport } from "./metrics";
import { type Split, stratifiedSample } from "./splits";

/** Accuracy, or R². */
export interface LearningPoint {
  rows: number;
  training: number;
  test: number;
}

const CURVE_SHARES = [1 / 16, 1 / 8, 1 / 4, 1 / 2];
const FEWEST_CURVE_ROWS = 20;
/** Enough to place a point of the curve within about one percentage point. */
const SCORED_CURVE_ROWS = 2500;

/** For each split, the predictions for its test rows of a model that was prepared and fitted on its training rows. */
export async function predictUnseen(recipe: Recipe, data: Dataset, splits: Split[], run: Run): Promise<Float64Array[]> {
  const predictions: Float64Array[] = [];
  for (const [index, { train, test }] of splits.entries()) {
    const model = await fitModel(recipe, takeRows(data, train), stepOf(run, index, splits.length));
    predictions.push(await predictModel(model, takeTable(data.table, test), quietly(run)));
  }
  return predictions;
}

export function lossesOf(data: Dataset, splits: Split[], predictions: Float64Array[], loss: Loss): number[] {
  return splits.map(({ test }, index) => loss(takeTarget(data.target, test), predictions[index]));
}

/** Scores on ever larger parts of the training rows. `whole` was fitted to all of them, and gives the last point. */
export async function learningCurve(
  recipe: Recipe,
  whole: Model,
  data: Dataset,
  split: Split,
  run: Run,
): Promise<LearningPoint[]> {
  const sampleOf = (rows: Uint32Array, count: number): Uint32Array =>
    take(rows, stratifiedSample(takeTarget(data.target, rows), count, seededRandom(run.seed)));
  const score = async (model: Model, rows: Uint32Array): Promise<number> => {
    const { table, target } = takeRows(data, sampleOf(rows, SCORED_CURVE_ROWS));
    const predictions = await predictModel(model, table, quietly(run));
    return target.task === "classification"
      ? accuracy(target.labels, predictions)
      : regressionReport(target.values, predictions).r2;
  };

  const sizes = CURVE_SHARES.map((share) => share * split.train.length).filter((size) => size >= FEWEST_CURVE_ROWS);
  const points: LearningPoint[] = [];
  for (const [index, rows] of [...sizes.map((size) => sampleOf(split.train, size)), split.train].entries()) {
    const model =
      rows === split.train ? whole : await fitModel(recipe, takeRows(data, rows), stepOf(run, index, sizes.length));
    points.push({ rows: rows.length, training: await score(model, rows), test: await score(model, split.test) });
  }
  return points;
}
