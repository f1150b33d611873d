// Micci-Barreca (2001): a category is replaced by the mean target of its rows, shrunk towards the overall mean.
import { seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import { allRows, weightsOf } from "../dataset";
import { stratifiedFolds } from "../evaluation/splits";
import type { Dataset, Feature, FeatureTable } from "../learner";
import { addTarget, meanTarget } from "../targets";

/** The overall mean counts as this many rows of every category. */
const PRIOR_ROWS = 10;
const FOLD_COUNT = 5;

/** For each column that is encoded, the means of each category in turn, and last those of a missing one. */
export type TargetMeans = ({ outputs: number; means: Float64Array } | null)[];

/** The training table is encoded out of fold, so that no row's own target reaches its features. */
export function fitTargetMeans(
  data: Dataset,
  mostCategoriesKept: number,
  seed: number,
): { targetMeans: TargetMeans; table: FeatureTable } {
  const isEncoded = ({ categories }: Feature): boolean => (categories?.length ?? 0) > mostCategoriesKept;
  const { table, target } = data;
  if (!table.features.some(isEncoded)) return { targetMeans: table.features.map(() => null), table };

  const meansOver = (rows: Uint32Array): TargetMeans =>
    table.features.map((feature) => (isEncoded(feature) ? categoryMeans(data, feature, rows) : null));
  const targetMeans = meansOver(allRows(table.rowCount));
  const encoded = applyTargetMeans(targetMeans, table);
  for (const { train, test } of stratifiedFolds(target, FOLD_COUNT, seededRandom(seed))) {
    const unseen = applyTargetMeans(meansOver(train), table);
    encoded.features.forEach(({ values }, column) => {
      const replacements = unseen.features[column].values;
      if (replacements !== values) for (const row of test) values[row] = replacements[row];
    });
  }
  return { targetMeans, table: encoded };
}

export function applyTargetMeans(targetMeans: TargetMeans, table: FeatureTable): FeatureTable {
  const features = table.features.flatMap((feature, column) => {
    const encoding = targetMeans[column];
    if (!encoding) return [feature];
    const { outputs, means } = encoding;
    const missing = means.length / outputs - 1;
    return Array.from({ length: outputs }, (_, output) => ({
      name: `${feature.name} (mean ${output + 1})`,
      values: feature.values.map((code) => means[(Number.isNaN(code) ? missing : code) * outputs + output]),
    }));
  });
  return { ...table, features };
}

function categoryMeans(data: Dataset, { values, categories = [] }: Feature, rows: Uint32Array): TargetMeans[number] {
  const weights = weightsOf(data);
  const overall = meanTarget(data);
  const outputs = overall.length;
  const priorWeight = (PRIOR_ROWS * sum(weights)) / weights.length;
  const totals = new Float64Array((categories.length + 1) * outputs);
  const counts = new Float64Array(categories.length + 1);
  for (const row of rows) {
    const code = Number.isNaN(values[row]) ? categories.length : values[row];
    addTarget(totals, code * outputs, data.target, row, weights[row]);
    counts[code] += weights[row];
  }
  const means = totals.map(
    (total, at) => (total + priorWeight * overall[at % outputs]) / (counts[Math.floor(at / outputs)] + priorWeight),
  );
  return { outputs, means };
}
