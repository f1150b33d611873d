// Columns with many categories (districts, wards, surveyors) become numbers that say what is known about each one.
import { stratifiedFolds } from "@/lib/learning/evaluation/splits";
import { mutualInformation } from "@/lib/learning/explanation/relevance";
import type { Dataset, Feature, FeatureTable } from "@/lib/learning/learner";
import { classesOf, meanTarget } from "@/lib/learning/targets";
import { seededRandom } from "@/lib/numerics/random";
import { fitLookalikes, type Lookalikes, lookalikeShares } from "./lookalikes";
import { fitSurroundings, type Surroundings, surroundingFeatures } from "./surroundings";

/** With fewer categories, a tree tells them apart well enough by itself. */
const FEWEST_PLACES = 20;
/** The place that holds a place counts as this many of its buildings. */
const PRIOR_ROWS = 5;
const FOLD_COUNT = 10;
/** A column nests in another if this share of the rows agree, which allows for mistyped codes. */
const NESTED_SHARE = 0.95;
const MOST_TRAITS = 32;
/** The fold of the rows that were not trained on. */
const NO_FOLD = FOLD_COUNT;

interface Level {
  column: number;
  /** Index of the level whose places hold these, or -1. */
  parent: number;
  /** By place, then class. */
  counts: Float32Array;
  surroundings: Surroundings;
}

export interface PlaceEvidence {
  overall: Float64Array;
  /** Large places first. */
  levels: Level[];
  /** Within the places of the last level. */
  lookalikes: Lookalikes;
}

const categoryCount = ({ categories }: Feature): number => categories?.length ?? 0;

function nestsIn(small: Feature, large: Feature): boolean {
  const holders = new Float32Array(categoryCount(small)).fill(Number.NaN);
  let [agreeing, compared] = [0, 0];
  small.values.forEach((place, row) => {
    if (Number.isNaN(place + large.values[row])) return;
    if (!Number.isNaN(holders[place])) {
      compared++;
      agreeing += Number(holders[place] === large.values[row]);
    }
    holders[place] = large.values[row];
  });
  return agreeing > NESTED_SHARE * compared;
}

/** By place, then class. With `folds`, there is one such block for each fold. */
function countClasses(place: Feature, data: Dataset, folds?: Uint8Array): Float32Array {
  const { labels, classCount } = classesOf(data);
  const block = categoryCount(place) * classCount;
  const counts = new Float32Array(block * (folds ? FOLD_COUNT : 1));
  place.values.forEach((code, row) => {
    if (code >= 0) counts[(folds?.[row] ?? 0) * block + code * classCount + labels[row]]++;
  });
  return counts;
}

/** Each row's class shares in its place, shrunk towards `prior`. What its own fold counted is taken off. */
function classShares(
  { values }: Feature,
  counts: Float32Array,
  prior: Float32Array[],
  own?: { folds: Uint8Array; counts: Float32Array },
): Float32Array[] {
  const shares = prior.map((column) => column.slice());
  const seen = new Float32Array(prior.length);
  for (let row = 0; row < values.length; row++) {
    if (!(values[row] >= 0)) continue;
    const first = values[row] * prior.length;
    let total = PRIOR_ROWS;
    for (let label = 0; label < prior.length; label++) {
      seen[label] = counts[first + label] - (own ? own.counts[own.folds[row] * counts.length + first + label] : 0);
      total += seen[label];
    }
    for (let label = 0; label < prior.length; label++) {
      shares[label][row] = (seen[label] + PRIOR_ROWS * prior[label][row]) / total;
    }
  }
  return shares;
}

function describe(
  evidence: PlaceEvidence,
  table: FeatureTable,
  training?: { data: Dataset; folds: Uint8Array },
): FeatureTable {
  const { overall, levels, lookalikes } = evidence;
  const everywhere = Array.from(overall, (share) => new Float32Array(table.rowCount).fill(share));
  const features = table.features.filter((_, column) => !levels.some((level) => level.column === column));
  const shares: Float32Array[][] = [];
  for (const { column, parent, counts, surroundings } of levels) {
    const place = table.features[column];
    const own = training && { folds: training.folds, counts: countClasses(place, training.data, training.folds) };
    const ofLevel = classShares(place, counts, shares[parent] ?? everywhere, own);
    shares.push(ofLevel);
    features.push(
      ...ofLevel.map((values, label) => ({ name: `${place.name}: share ${label + 1}`, values })),
      ...surroundingFeatures(surroundings, place),
    );
  }
  const finest = levels[levels.length - 1];
  const folds = training?.folds ?? new Uint8Array(table.rowCount).fill(NO_FOLD);
  const prior = shares[finest.parent] ?? everywhere;
  features.push(...lookalikeShares(lookalikes, table, table.features[finest.column], folds, prior));
  return { rowCount: table.rowCount, features };
}

/**
 * Null if no column has many categories. The training table is described out of fold, so that no row's own label
 * reaches its features.
 */
export function fitPlaceEvidence(data: Dataset, seed: number): { evidence: PlaceEvidence; table: FeatureTable } | null {
  const { features, rowCount } = data.table;
  const columns = [...features.keys()]
    .filter((column) => categoryCount(features[column]) >= FEWEST_PLACES)
    .sort((a, b) => categoryCount(features[a]) - categoryCount(features[b]));
  if (columns.length === 0) return null;

  const classes = classesOf(data);
  const traits = [...features.keys()]
    .filter((column) => !columns.includes(column))
    .map((column) => ({ column, information: mutualInformation(features[column], classes) }))
    .filter(({ information }) => information > 0)
    .sort((a, b) => b.information - a.information)
    .slice(0, MOST_TRAITS);
  const folds = new Uint8Array(rowCount);
  const random = seededRandom(seed);
  stratifiedFolds(classes, FOLD_COUNT, random).forEach(({ test }, fold) => {
    for (const row of test) folds[row] = fold;
  });
  const levels = columns.map((column, level) => ({
    column,
    parent: columns.findLastIndex((other, at) => at < level && nestsIn(features[column], features[other])),
    counts: countClasses(features[column], data),
    surroundings: fitSurroundings(
      features[column],
      traits.map((trait) => features[trait.column]),
    ),
  }));
  const lookalikes = fitLookalikes(data, features[columns[columns.length - 1]], traits, folds, random);
  const evidence = { overall: meanTarget(data), levels, lookalikes };
  return { evidence, table: describe(evidence, data.table, { data, folds }) };
}

/** `table` has the columns and categories of the training table. A place never met takes the shares of the one that holds it. */
export function withPlaceEvidence(evidence: PlaceEvidence, table: FeatureTable): FeatureTable {
  return describe(evidence, table);
}
