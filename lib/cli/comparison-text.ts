import { GRADE_NAMES, type Grade } from "@/lib/damage/grades";
import type { ModelComparison } from "@/lib/estimate/learned/comparison-request";
import { publishedTables } from "@/lib/estimate/learned/published-tables";
import { type Entry, ranked, type TestResult } from "@/lib/learning/comparison/comparison";
import type { ClassScore } from "@/lib/learning/evaluation/metrics";
import { MODEL_TITLES } from "@/lib/learning/model-names";

const fixed = (value: number | null | undefined, digits = 3): string => value?.toFixed(digits) ?? "-";
const count = (value: number): string => value.toLocaleString("en");
const titleOf = ({ model }: Entry): string => MODEL_TITLES[model];

/** The first column is aligned left, and the rest right. */
function textTable(title: string, rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const lines = rows.map((cells) =>
    cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join("  "),
  );
  return [title, ...lines.map((line) => line.trimEnd())].join("\n");
}

function leaderboard({ entries, areas, testRows }: ModelComparison): string {
  const scores = (result: TestResult | null): string[] =>
    [result?.accuracy, result?.logLoss, result?.macro.f1].map((score) => fixed(score));
  const hidden = areas ? `${count(areas.testRows)} buildings in hidden squares of ${areas.sideKm} km` : "none";
  return textTable(`Unseen areas: ${hidden}. Random split: ${count(testRows)} buildings. A random split flatters.`, [
    ["", "Unseen areas", "", "", "Random split", "", "", "", ""],
    ["Model", "accuracy", "log loss", "macro F1", "accuracy", "log loss", "macro F1", "fit, s", "size, kB"],
    ...ranked(entries).map((entry) => [
      titleOf(entry),
      ...scores(entry.areas),
      ...scores(entry.random),
      fixed(entry.fitSeconds, 2),
      count(Math.ceil(entry.sizeBytes / 1000)),
    ]),
  ]);
}

function asPublished(comparison: ModelComparison): string[] {
  const { ranking, detailed, severeAuc } = publishedTables(comparison);
  if (!detailed) return [];
  const line = (name: string, { precision, recall, f1, support }: ClassScore): string[] => [
    name,
    fixed(precision),
    fixed(recall),
    fixed(f1),
    count(support),
  ];
  return [
    textTable(
      "Table 6. Model performance. Test and CV scores are leaky: a test building's neighbours are in training.",
      [
        ["Model", "Test accuracy", "CV mean", "CV std", "Rank", "Unseen areas"],
        ...ranking.map((entry, place) => [
          titleOf(entry),
          ...[entry.random.accuracy, entry.crossValidation?.mean, entry.crossValidation?.deviation].map((score) =>
            fixed(score, 4),
          ),
          String(place + 1),
          fixed(entry.areas?.accuracy, 4),
        ]),
      ],
    ),
    textTable(`Table 7. ${titleOf(detailed)}, by grade (random split, leaky)`, [
      ["Grade", "Precision", "Recall", "F1", "Support"],
      ...comparison.classes.map((grade, label) => line(GRADE_NAMES[grade as Grade], detailed.random.classes[label])),
      line("Macro average", detailed.random.macro),
      line("Weighted average", detailed.random.weighted),
    ]),
    textTable("Table 8. Severe against the rest", [
      ["Model", "AUC (leaky)", "Unseen areas"],
      ...severeAuc.map(({ entry, random, areas }) => [titleOf(entry), fixed(random), fixed(areas)]),
    ]),
  ];
}

function notesOf({ notes, entries, ifDamaged }: ModelComparison): string[] {
  const voters = (test: string, result: TestResult | null): string[] =>
    result?.members ? [`The vote ${test}: ${result.members.map((member) => MODEL_TITLES[member]).join("; ")}.`] : [];
  return [
    ...(ifDamaged ? ['No undamaged building is among these, so every score is of "grade, if damaged".'] : []),
    ...notes,
    ...entries.flatMap((entry) => [
      ...entry.notes.map((note) => `${titleOf(entry)}: ${note}`),
      ...(entry.trials.length > 0 ? [`${titleOf(entry)} was tuned to ${JSON.stringify(entry.recipe.settings)}.`] : []),
      ...voters("on unseen areas", entry.areas),
      ...voters("on the random split", entry.random),
    ]),
  ];
}

export function comparisonText(comparison: ModelComparison): string {
  const published = comparison.asPublished ? asPublished(comparison) : [];
  return [leaderboard(comparison), ...published, notesOf(comparison).join("\n")].join("\n\n").trimEnd();
}
