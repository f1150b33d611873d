import { InputError } from "@/lib/formats/input-error";
import { listed } from "@/lib/formats/meaning/wording";
import type { PlainTable } from "@/lib/formats/read-plain-table";
import type { OutputColumn } from "@/lib/formats/write-table";
import { allRows } from "@/lib/learning/dataset";
import { type ClassificationReport, classificationReport } from "@/lib/learning/evaluation/metrics";
import type { Feature, Run } from "@/lib/learning/learner";
import { likeliestClass } from "@/lib/learning/probabilities";
import { sum } from "@/lib/numerics/vectors";
import { BadValues } from "./bad-values";
import { byRow, categoryKey, columnNamed, findColumn } from "./cells";
import { idColumn, idsForOutput } from "./id-column";
import { featureOf } from "./labelled-table";
import { predictTable } from "./table-model";
import type { TableModel } from "./train-table";

export interface Predictions {
  /** The id, `predicted`, and `p_` with each class. */
  columns: OutputColumn[];
  /** The sum of each class's probabilities. */
  expected: number[];
  /** If the table has labels of its own. */
  report: ClassificationReport | null;
  notes: string[];
}

function unknownCategoryNotes({ name, values, categories }: Feature, known: string[] | undefined): string[] {
  if (!categories) return [];
  const met = new Set(known);
  const isNew = categories.map((category) => !met.has(category));
  const count = values.reduce((total, code) => total + Number(isNew[code] === true), 0).toLocaleString("en");
  const texts = categories.filter((_, code) => isNew[code]);
  if (texts.length === 0) return [];
  return [`Rows whose "${name}" is new to the model, and counts as missing: ${count} (${listed(texts, 4)}).`];
}

function reportOn(
  table: PlainTable,
  { targetName, classes }: TableModel,
  probabilities: Float64Array,
): Predictions["report"] {
  const column = findColumn(table, targetName)?.values;
  if (!column) return null;
  const keys = classes.map(categoryKey);
  const labels = byRow(
    column,
    column.values.map((text) => keys.indexOf(categoryKey(text))),
  );
  const isKnown = (row: number): boolean => labels[row] >= 0;
  const known = probabilities.filter((_, at) => isKnown(Math.floor(at / classes.length)));
  return known.length > 0
    ? classificationReport(
        labels.filter((_, row) => isKnown(row)),
        known,
      )
    : null;
}

export async function applyModel(
  model: TableModel,
  table: PlainTable,
  { id, badAsMissing }: { id?: string; badAsMissing: boolean },
  run: Run,
): Promise<Predictions> {
  const { fit, classes, idName } = model;
  const absent = fit.columns.map(({ name }) => name).filter((name) => !findColumn(table, name));
  if (absent.length > 0) throw new InputError(`The table lacks columns that the model needs: ${listed(absent, 60)}.`);
  const ids = (id === undefined && idName && findColumn(table, idName)) || idColumn(table, id);

  const bad = new BadValues(table);
  const features = fit.columns.map(({ name, categories }) => ({
    ...featureOf(columnNamed(table, name), categories !== undefined, table, bad),
    name,
  }));
  const notes = [
    ...bad.settle(badAsMissing),
    ...features.flatMap((feature, at) => unknownCategoryNotes(feature, fit.columns[at].categories)),
    ...(ids ? [] : ["The table has no id column, so its rows are numbered from 1."]),
  ];
  const probabilities = await predictTable(fit, { rowCount: table.rowCount, features }, run);

  const rows = allRows(table.rowCount);
  const chances = classes.map((_, label) =>
    Float64Array.from(rows, (row) => probabilities[row * classes.length + label]),
  );
  const predicted = rows.map((row) => likeliestClass(probabilities, classes.length, row));
  return {
    columns: [
      idsForOutput(table, ids),
      { name: "predicted", values: { values: classes, codes: predicted } },
      ...classes.map((name, label) => ({ name: `p_${name}`, values: chances[label], decimals: 6 })),
    ],
    expected: chances.map(sum),
    report: reportOn(table, model, probabilities),
    notes,
  };
}
