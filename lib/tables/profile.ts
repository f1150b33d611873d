// What an analyst should see of a table before training on it. All of it is JSON.
import { type Collinearity, collinearity } from "@/lib/learning/explanation/collinearity";
import type { Feature } from "@/lib/learning/learner";
import { evenSample, quantiles } from "@/lib/learning/preparation/quantiles";
import { type Classes, classesOf, rowsByClass } from "@/lib/learning/targets";
import { sum } from "@/lib/numerics/vectors";
import type { ColumnRole } from "./column-roles";
import { type Telling, tellingOf } from "./giveaways";
import type { LabelledTable } from "./labelled-table";

/** A category, or the numbers from `low` to `high`. */
export type Bin = { byClass: number[] } & ({ category: string } | { low: number; high: number });

export interface ColumnFacts extends Telling {
  missing: number;
  distinct: number;
  /** Of categories, only the commonest. */
  bins: Bin[];
}

export interface Profile {
  rowCount: number;
  classes: { name: string; count: number }[];
  /** An ignored column has no facts. */
  columns: (ColumnRole & { facts: ColumnFacts | null })[];
  /** Among the numbers that say most about the label. */
  correlations: Collinearity;
  notes: string[];
}

const MOST_BINS = 12;
const MOST_CORRELATED = 16;
const EDGE_SAMPLE = 20_000;

function categoryBins(values: Float32Array, categories: string[], { labels, classCount }: Classes): Bin[] {
  const bins = categories.map((category) => ({ category, byClass: new Array<number>(classCount).fill(0) }));
  values.forEach((code, row) => {
    if (code >= 0) bins[code].byClass[labels[row]]++;
  });
  return bins.sort((a, b) => sum(b.byClass) - sum(a.byClass)).slice(0, MOST_BINS);
}

/** Ranges are equally wide up to the 99th centile, so that a placeholder such as age 995 stands apart and squeezes nothing. */
function numberBins(values: Float32Array, distinct: number[], { labels, classCount }: Classes): Bin[] {
  const [low, high] = quantiles(evenSample(values, EDGE_SAMPLE), [0.01, 0.99]);
  const edges =
    distinct.length <= MOST_BINS
      ? distinct.toSorted((a, b) => a - b)
      : Array.from({ length: MOST_BINS - 1 }, (_, edge) => low + ((edge + 1) * (high - low)) / (MOST_BINS - 1));
  const bins = Array.from({ length: edges.length + 1 }, () => ({
    low: Number.POSITIVE_INFINITY,
    high: Number.NEGATIVE_INFINITY,
    byClass: new Array<number>(classCount).fill(0),
  }));
  values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    let at = 0;
    while (at < edges.length && edges[at] < value) at++;
    bins[at].low = Math.min(bins[at].low, value);
    bins[at].high = Math.max(bins[at].high, value);
    bins[at].byClass[labels[row]]++;
  });
  return bins.filter((bin) => bin.low <= bin.high);
}

function factsOf(feature: Feature, { data }: LabelledTable): ColumnFacts {
  const { values, categories } = feature;
  const present = values.filter(Number.isFinite);
  const distinct = [...new Set(present)];
  const classes = classesOf(data);
  return {
    ...tellingOf(feature, data),
    missing: values.length - present.length,
    distinct: distinct.length,
    bins: categories ? categoryBins(values, categories, classes) : numberBins(values, distinct, classes),
  };
}

export function profileOf(labelled: LabelledTable): Profile {
  const { data, classes, roles, notes } = labelled;
  const facts = new Map(data.table.features.map((feature) => [feature.name, factsOf(feature, labelled)]));
  const shareOf = ({ name }: Feature): number => facts.get(name)?.share ?? 0;
  const features = data.table.features
    .filter(({ categories }) => !categories)
    .sort((a, b) => shareOf(b) - shareOf(a))
    .slice(0, MOST_CORRELATED);
  return {
    rowCount: data.table.rowCount,
    classes: rowsByClass(classesOf(data)).map((rows, label) => ({ name: classes[label], count: rows.length })),
    columns: roles.map((role) => ({ ...role, facts: facts.get(role.name) ?? null })),
    correlations: collinearity({ target: data.target, table: { ...data.table, features } }),
    notes,
  };
}
