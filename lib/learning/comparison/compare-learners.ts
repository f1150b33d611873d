import type { Positions } from "@/lib/damage/buildings";
import { InputError } from "@/lib/formats/input-error";
import { sum, variance } from "@/lib/numerics/vectors";
import { take, takeRows } from "../dataset";
import { calibration, roc } from "../evaluation/curves";
import { accuracy, classificationReport } from "../evaluation/metrics";
import { areasOf, type Split } from "../evaluation/splits";
import { collinearity } from "../explanation/collinearity";
import { anovaF, mutualInformation } from "../explanation/relevance";
import type { Dataset, Run } from "../learner";
import { MODEL_TITLES, type ModelName } from "../model-names";
import { stepOf } from "../runs";
import { type Classes, classesOf } from "../targets";
import type { VotingSettings } from "../voting";
import { type Answer, type Attempt, attempt } from "./attempt";
import type { Comparison, ComparisonSettings, Entry, TestResult } from "./comparison";
import { ensembleAttempt } from "./ensemble-attempt";
import { FOLD_COUNT, planTests, type TestPlan } from "./test-plan";

export interface LabelledPlaces {
  data: Dataset;
  positions: Positions;
  classNames: string[];
}

/** Yields the comparison so far: once before any learner, and again as each finishes. */
export async function* compareLearners(
  { data, positions, classNames }: LabelledPlaces,
  settings: ComparisonSettings,
  run: Run,
): AsyncGenerator<Comparison> {
  const learners = [...new Set(settings.models)].filter((model) => model !== "voting" && model !== "majority");
  const hasEnsemble = settings.models.includes("voting");
  if (hasEnsemble && learners.length < 2) throw new InputError("A voting ensemble needs at least two other learners.");
  const order: ModelName[] = ["majority", ...learners, ...(hasEnsemble ? ["voting" as const] : [])];

  const classes = classesOf(data);
  const areas = areasOf(positions, FOLD_COUNT);
  const plan = planTests(classes, areas, settings.crossValidate, run.seed);
  const hiddenRows = sum(plan.areas.map(({ test }) => test.length));
  let comparison: Comparison = {
    settings,
    classes: classNames,
    trainingRows: plan.random.train.length,
    testRows: plan.random.test.length,
    areas: hiddenRows > 0 ? { count: areas.areaCount, sideKm: areas.sideKm, testRows: hiddenRows } : null,
    ...describeFeatures(takeRows(data, plan.random.train)),
    entries: [],
    waiting: order,
    notes:
      hiddenRows > 0 ? [] : ["The rows stand too close together to hide an area, so only the random split is scored."],
  };
  yield comparison;

  const candidates: Attempt[] = [];
  for (const [index, model] of order.entries()) {
    const isBaseline = model === "majority";
    const recipe = isBaseline
      ? { learner: model }
      : { learner: model, clipOutliers: settings.clipOutliers, balance: settings.balance };
    const step = stepOf(run, index, order.length, MODEL_TITLES[model]);
    const made =
      model === "voting"
        ? ensembleAttempt(candidates, classes.classCount, settings.voting)
        : await attempt(recipe, data, plan, settings, step);
    if (!isBaseline) candidates.push(made);
    comparison = {
      ...comparison,
      entries: [...comparison.entries, entryOf(model, made, plan, classes)],
      waiting: order.slice(index + 1),
    };
    yield comparison;
  }
}

function describeFeatures(training: Dataset): Pick<Comparison, "features" | "collinearity"> {
  const classes = classesOf(training);
  const features = training.table.features.map((feature) => ({
    name: feature.name,
    anovaF: anovaF(feature, classes),
    mutualInformation: mutualInformation(feature, classes),
  }));
  return { features, collinearity: collinearity(training) };
}

function entryOf(
  model: ModelName,
  { random, folds, areas, details }: Attempt,
  plan: TestPlan,
  classes: Classes,
): Entry {
  const scores = plan.folds.map(({ test }, fold) => accuracy(take(classes.labels, test), folds[fold]));
  return {
    model,
    recipe: (areas[0] ?? random).recipe,
    random: resultOf([random], [plan.random], classes),
    areas: areas.length > 0 ? resultOf(areas, plan.areas, classes) : null,
    crossValidation:
      scores.length > 0 ? { mean: sum(scores) / scores.length, deviation: Math.sqrt(variance(scores)) } : null,
    ...details,
  };
}

/** Scores the test rows of all the splits together. */
function resultOf(answers: Answer[], splits: Split[], { labels: allLabels, classCount }: Classes): TestResult {
  const labels = new Int32Array(sum(splits.map(({ test }) => test.length)));
  const probabilities = new Float64Array(labels.length * classCount);
  let first = 0;
  splits.forEach(({ test }, index) => {
    labels.set(take(allLabels, test), first);
    probabilities.set(answers[index].predictions, first * classCount);
    first += test.length;
  });
  const { candidates }: Partial<VotingSettings> = answers[0].recipe.settings ?? {};
  return {
    ...classificationReport(labels, probabilities),
    roc: Array.from({ length: classCount }, (_, label) => roc(labels, probabilities, label)),
    calibration: Array.from({ length: classCount }, (_, label) => calibration(labels, probabilities, label)),
    members: candidates?.map(({ learner }) => learner) ?? null,
  };
}
