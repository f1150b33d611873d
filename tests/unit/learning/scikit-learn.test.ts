import { expect, test } from "vitest";
import { roc } from "@/lib/learning/evaluation/curves";
import { classificationReport, logLoss, regressionReport } from "@/lib/learning/evaluation/metrics";
import { collinearity } from "@/lib/learning/explanation/collinearity";
import { anovaF } from "@/lib/learning/explanation/relevance";
import { supportVectors } from "@/lib/learning/kernel/support-vectors";
import { fitModel, predictModel } from "@/lib/learning/model";
import reference from "../../fixtures/learning/scikit-learn.json";
import { classes, expectNear, halves, run, tableOf } from "./tables";

const table = tableOf(reference.columns);
const targets = {
  classification: classes(reference.labels, 3),
  regression: { task: "regression", values: Float64Array.from(reference.values) },
};
const testLabels = targets.classification.labels.subarray(reference.trainingRows);
const resultOf = (task, learner) => Float64Array.from(reference[task].find((one) => one.learner === learner).expected);

for (const task of ["classification", "regression"]) {
  test.each(reference[task])(`${task} by $learner agrees (weighted: $weighted, $settings)`, async (known) => {
    const [training, hidden] = halves({ table, target: targets[task] }, reference.trainingRows);
    const weights = known.weighted ? Float64Array.from(reference.weights) : undefined;
    const model = await fitModel({ learner: known.learner, settings: known.settings }, { ...training, weights }, run);
    expectNear(await predictModel(model, hidden.table, run), known.expected, known.learner === "svm" ? 2e-3 : 1e-4);
  });
}

test("support vectors decide between every two classes as LIBSVM does", async () => {
  const [training, hidden] = halves({ table, target: targets.classification }, reference.trainingRows);
  const state = await supportVectors.fit(training, supportVectors.defaults, run);
  const decisions = await supportVectors.predict({ ...state, calibration: null }, hidden.table, run);
  expectNear(decisions, reference.pairDecisions, 2e-3);
});

test("scores of classes agree, with ties among the probabilities", () => {
  const probabilities = resultOf("classification", "knn");
  const report = classificationReport(testLabels, probabilities);
  const { accuracy, confusion, auc } = reference.neighbourScores;
  expect(report).toMatchObject({ accuracy, confusion });
  for (const kind of ["macro", "weighted"]) {
    expectNear([report[kind].precision, report[kind].recall, report[kind].f1], reference.neighbourScores[kind], 1e-5);
  }
  expectNear(
    [0, 1, 2].map((label) => roc(testLabels, probabilities, label).auc),
    auc,
    1e-5,
  );
  expect(logLoss(testLabels, resultOf("classification", "logistic"))).toBeCloseTo(reference.logisticLogLoss, 4);
});

test("scores of quantities agree", () => {
  const actual = targets.regression.values.subarray(reference.trainingRows);
  const { r2, meanSquaredError, meanAbsoluteError } = regressionReport(actual, resultOf("regression", "linear"));
  expectNear([r2, meanSquaredError, meanAbsoluteError], reference.linearScores, 1e-5);
});

test("ANOVA F, correlation and variance inflation agree", () => {
  expectNear(
    table.features.map((feature) => anovaF(feature, targets.classification)),
    reference.anovaF,
    1e-4,
  );
  const { pearson, vif } = collinearity({ table, target: targets.classification });
  expectNear(pearson.flat(), reference.pearson, 1e-5);
  expectNear(vif, reference.vif, 1e-5);
});
