import { packRecord } from "@/lib/formats/stored-record";
import { seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import { takeRows, takeTable } from "../dataset";
import { type Split, stratifiedSample } from "../evaluation/splits";
import { learningCurve, lossesOf, predictUnseen } from "../evaluation/validation";
import { meanAbsoluteShap, shapValues, treesOf } from "../explanation/shapley";
import type { Dataset, Run } from "../learner";
import { fitModel, type Model, predictModel, type Recipe } from "../model";
import { quietly, stepOf } from "../runs";
import { tune } from "../tuning/tune";
import { rankingLoss } from "../voting";
import type { ComparisonSettings, Entry } from "./comparison";
import type { Test, TestPlan } from "./test-plan";

export interface Answer {
  recipe: Recipe;
  /** For the test's rows. */
  predictions: Float64Array;
  /** On training rows alone: what an ensemble ranks this learner by. */
  choosingLoss: number;
}

/** One learner's work, with the predictions kept so that an ensemble can be scored without fitting anything again. */
export interface Attempt {
  random: Answer;
  folds: Float64Array[];
  areas: Answer[];
  details: Omit<Entry, "model" | "recipe" | "random" | "areas" | "crossValidation">;
}

/** Explaining a row visits every split of every tree, and this many visits take a few seconds. */
const SHAP_SPLIT_VISITS = 1e7;
const SHAP_ROWS = { fewest: 20, most: 200 };

export async function attempt(
  start: Recipe,
  data: Dataset,
  plan: TestPlan,
  settings: ComparisonSettings,
  run: Run,
): Promise<Attempt> {
  const stepCount = (settings.tuning ? 3 : 2) * (1 + plan.areas.length) + 2;
  let stepsTaken = 0;
  const nextStep = (): Run => stepOf(run, stepsTaken++, stepCount);
  const tuned = async ({ choosing }: Test): ReturnType<typeof tune> =>
    settings.tuning
      ? tune(start, { method: settings.tuning }, data, [choosing], nextStep())
      : { best: start, trials: [] };
  const meanLoss = (splits: Split[], predictions: Float64Array[]): number =>
    sum(lossesOf(data, splits, predictions, rankingLoss)) / splits.length;
  const choosingLoss = async (recipe: Recipe, { choosing }: Test): Promise<number> => {
    const step = nextStep();
    return settings.models.includes("voting")
      ? meanLoss([choosing], await predictUnseen(recipe, data, [choosing], step))
      : 0;
  };

  const { best, trials } = await tuned(plan.random);
  const { predictions, ...details } = await examine(best, data, plan.random, nextStep());
  const folds = await predictUnseen(best, data, plan.folds, nextStep());
  const loss = folds.length > 0 ? meanLoss(plan.folds, folds) : await choosingLoss(best, plan.random);

  const areas: Answer[] = [];
  for (const test of plan.areas) {
    const { best: recipe } = await tuned(test);
    const [predictions] = await predictUnseen(recipe, data, [test], nextStep());
    areas.push({ recipe, predictions, choosingLoss: await choosingLoss(recipe, test) });
  }
  return { random: { recipe: best, predictions, choosingLoss: loss }, folds, areas, details: { ...details, trials } };
}

async function examine(
  recipe: Recipe,
  data: Dataset,
  split: Split,
  run: Run,
): Promise<Omit<Attempt["details"], "trials"> & { predictions: Float64Array }> {
  const [training, test] = [takeRows(data, split.train), takeRows(data, split.test)];
  const started = performance.now();
  const model = await fitModel(recipe, training, stepOf(run, 0, 2));
  const fitted = performance.now();
  const predictions = await predictModel(model, test.table, quietly(run));
  const predicted = performance.now();

  const trees = treesOf(model);
  const shap = await explain(model, test, run);
  return {
    predictions,
    fitSeconds: (fitted - started) / 1000,
    predictSeconds: (predicted - fitted) / 1000,
    sizeBytes: packRecord(model).length,
    learningCurve: await learningCurve(recipe, model, data, split, stepOf(run, 1, 2)),
    importance: trees && [...trees.importance],
    shap,
    notes: trees && !shap ? [...model.notes, "The trees are too large to explain with SHAP here."] : model.notes,
  };
}

async function explain(model: Model, { table, target }: Dataset, run: Run): Promise<Entry["shap"]> {
  const trees = treesOf(model)?.trees;
  if (!trees) return null;
  const affordable = SHAP_SPLIT_VISITS / sum(trees.map(({ thresholds }) => thresholds.length));
  if (affordable < SHAP_ROWS.fewest) return null;
  const sample = takeTable(
    table,
    stratifiedSample(target, Math.min(affordable, SHAP_ROWS.most), seededRandom(run.seed)),
  );
  return meanAbsoluteShap(await shapValues(model, sample, sample, quietly(run)), table.features.length);
}
