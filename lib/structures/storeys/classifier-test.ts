import { takeRows, takeTable, takeTarget } from "@/lib/learning/dataset";
import {
  accuracy,
  type ClassificationReport,
  classificationReport,
  type Loss,
} from "@/lib/learning/evaluation/metrics";
import type { Split } from "@/lib/learning/evaluation/splits";
import { predictUnseen } from "@/lib/learning/evaluation/validation";
import type { Dataset, Run } from "@/lib/learning/learner";
import { fitModel, predictModel, type Recipe } from "@/lib/learning/model";
import type { LearnerName } from "@/lib/learning/model-names";
import { stepOf } from "@/lib/learning/runs";
import { tune } from "@/lib/learning/tuning/tune";
import { within } from "@/lib/threads/progress";

/** The publication's eight, with the depth-wise and symmetric boosters in the places of XGBoost and CatBoost. */
const STOREY_LEARNERS: LearnerName[] = [
  "decision-tree",
  "random-forest",
  "knn",
  "svm",
  "naive-bayes",
  "boosted-depthwise",
  "adaboost",
  "boosted-symmetric",
];

export interface LearnerScore {
  recipe: Recipe;
  /** On rows kept back from the training rows. Choices are made by this, never by `report`. */
  validationAccuracy: number;
  /** On the test rows. */
  report: ClassificationReport;
}

export interface ClassifierTest {
  split: "random" | "records";
  testRows: number;
  /** Of always answering the commonest state. */
  baselineAccuracy: number;
  learners: LearnerScore[];
  /** The best two after TPE, the chosen one first. */
  tuned: LearnerScore[];
}

/** `inner` divides the training rows of `outer` again, and numbers them from 0. */
export interface NestedSplit {
  split: ClassifierTest["split"];
  outer: Split;
  inner: Split;
}

const errorRate: Loss = (target, predictions) =>
  1 - accuracy(target.task === "classification" ? target.labels : [], predictions);

const bestFirst = (scores: LearnerScore[]): LearnerScore[] =>
  scores.toSorted((a, b) => b.validationAccuracy - a.validationAccuracy);

export async function testClassifiers(
  data: Dataset,
  { split, outer, inner }: NestedSplit,
  trialCount: number,
  run: Run,
): Promise<ClassifierTest> {
  const training = takeRows(data, outer.train);
  const answers = takeTarget(data.target, outer.test);
  const score = async (recipe: Recipe, step: Run): Promise<LearnerScore> => {
    const [validated] = await predictUnseen(recipe, training, [inner], stepOf(step, 0, 3));
    const model = await fitModel(recipe, training, stepOf(step, 1, 3));
    const predictions = await predictModel(model, takeTable(data.table, outer.test), stepOf(step, 2, 3));
    return {
      recipe,
      validationAccuracy: 1 - errorRate(takeTarget(training.target, inner.test), validated),
      report: classificationReport(answers.task === "classification" ? answers.labels : [], predictions),
    };
  };

  const comparing = { ...run, progress: within(run.progress, 0, 0.3, "Comparing the eight learners") };
  const learners: LearnerScore[] = [];
  for (const [index, learner] of STOREY_LEARNERS.entries()) {
    learners.push(await score({ learner }, stepOf(comparing, index, STOREY_LEARNERS.length)));
  }
  const tuning = { ...run, progress: within(run.progress, 0.3, 1, "Tuning the best two") };
  const tuned: LearnerScore[] = [];
  for (const [index, { recipe }] of bestFirst(learners).slice(0, 2).entries()) {
    const { best } = await tune(
      recipe,
      { method: "tpe", trialCount, loss: errorRate },
      training,
      [inner],
      stepOf(tuning, 2 * index, 4),
    );
    tuned.push(await score(best, stepOf(tuning, 2 * index + 1, 4)));
  }
  const baselineAccuracy = (await score({ learner: "majority" }, stepOf(run, 99, 100))).report.accuracy;
  return {
    split,
    testRows: outer.test.length,
    baselineAccuracy,
    learners: bestFirst(learners),
    tuned: bestFirst(tuned),
  };
}
