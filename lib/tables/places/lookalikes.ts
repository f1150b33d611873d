// The best guide to a building is how buildings like it fared in the same place.
import { allRows } from "@/lib/learning/dataset";
import type { Dataset, Feature, FeatureTable } from "@/lib/learning/learner";
import { evenSample, quantiles } from "@/lib/learning/preparation/quantiles";
import { classesOf } from "@/lib/learning/targets";
import { type Random, shuffle } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";

/** Keeps the work linear in the rows, however large a place is. */
const MOST_KEPT_A_PLACE = 100;
/** A number is compared by which of these equally full ranges it lies in. */
const RANGES = 16;
const EDGE_SAMPLE = 10_000;
/** The code of a missing value. A trait has fewer categories than this, or it would be a place. */
const GAP = 31;
const CODES = GAP + 1;
/** A building that differs in every trait weighs exp(-SHARPNESS) of a twin. */
const SHARPNESS = 12;
/** A trait weighs as this power of its mutual information, so that weak traits still count. */
const EVENNESS = 0.25;
/** The place that holds the place counts as this many twins. */
const PRIOR_WEIGHT = 0.5;

interface Trait {
  column: number;
  /** Null for categories. */
  edges: number[] | null;
  /** The likeness of every pair of codes. */
  likeness: Float32Array;
}

/** Training rows, place by place, with their traits coarsened to codes. */
export interface Lookalikes {
  traits: Trait[];
  firstOfPlace: Uint32Array;
  codes: Uint8Array;
  labels: Uint8Array;
  folds: Uint8Array;
}

function fitTrait({ values, categories }: Feature, column: number, weight: number): Trait {
  const shares = Array.from({ length: RANGES - 1 }, (_, edge) => (edge + 1) / RANGES);
  const edges = categories ? null : quantiles(evenSample(values, EDGE_SAMPLE), shares);
  // A flag fills too few ranges to be measured by them.
  const isGraded = edges !== null && new Set(edges).size > 2;
  const likeness = Float32Array.from({ length: CODES * CODES }, (_, pair) => {
    const [one, other] = [Math.floor(pair / CODES), pair % CODES];
    const isMeasured = isGraded && one !== GAP && other !== GAP;
    return Math.exp(-weight * (isMeasured ? (2 * Math.abs(one - other)) / RANGES : Number(one !== other)));
  });
  return { column, edges, likeness };
}

function codeOf({ edges }: Trait, value: number): number {
  if (Number.isNaN(value)) return GAP;
  if (!edges) return value;
  let code = 0;
  while (code < edges.length && edges[code] < value) code++;
  return code;
}

export function fitLookalikes(
  data: Dataset,
  place: Feature,
  ranked: { column: number; information: number }[],
  foldOfRow: Uint8Array,
  random: Random,
): Lookalikes {
  const { features, rowCount } = data.table;
  const weights = ranked.map(({ information }) => information ** EVENNESS);
  const traits = ranked.map(({ column }, at) =>
    fitTrait(features[column], column, (SHARPNESS * weights[at]) / sum(weights)),
  );

  const members: number[][] = Array.from(place.categories ?? [], () => []);
  for (const row of shuffle(allRows(rowCount), random)) {
    const kept = members[place.values[row]];
    if (kept && kept.length < MOST_KEPT_A_PLACE) kept.push(row);
  }
  const firstOfPlace = new Uint32Array(members.length + 1);
  for (const [code, kept] of members.entries()) firstOfPlace[code + 1] = firstOfPlace[code] + kept.length;
  const rows = members.flat();
  const codes = new Uint8Array(rows.length * traits.length);
  traits.forEach((trait, at) => {
    const { values } = features[trait.column];
    for (let kept = 0; kept < rows.length; kept++) codes[kept * traits.length + at] = codeOf(trait, values[rows[kept]]);
  });
  const { labels } = classesOf(data);
  return {
    traits,
    firstOfPlace,
    codes,
    labels: Uint8Array.from(rows, (row) => labels[row]),
    folds: Uint8Array.from(rows, (row) => foldOfRow[row]),
  };
}

/** Class shares among a row's place, weighted by likeness, and the weight behind them. Its own fold is left out. */
export function lookalikeShares(
  { traits, firstOfPlace, codes, labels, folds }: Lookalikes,
  table: FeatureTable,
  place: Feature,
  foldOfRow: Uint8Array,
  prior: Float32Array[],
): Feature[] {
  const shares = prior.map((column) => column.slice());
  const support = new Float32Array(table.rowCount);
  const width = traits.length;
  const likeness = new Float32Array(width * CODES * CODES);
  for (const [at, trait] of traits.entries()) likeness.set(trait.likeness, at * CODES * CODES);
  const columns = traits.map(({ column }) => table.features[column].values);
  const offsets = new Int32Array(width);
  const votes = new Float64Array(prior.length);

  for (let row = 0; row < table.rowCount; row++) {
    const code = place.values[row];
    if (!(code >= 0)) continue;
    for (let at = 0; at < width; at++) offsets[at] = (at * CODES + codeOf(traits[at], columns[at][row])) * CODES;
    votes.fill(0);
    for (let other = firstOfPlace[code]; other < firstOfPlace[code + 1]; other++) {
      if (folds[other] === foldOfRow[row]) continue;
      let weight = 1;
      for (let at = 0, from = other * width; at < width; at++) weight *= likeness[offsets[at] + codes[from + at]];
      votes[labels[other]] += weight;
    }
    support[row] = sum(votes);
    for (let label = 0; label < votes.length; label++) {
      shares[label][row] = (votes[label] + PRIOR_WEIGHT * prior[label][row]) / (support[row] + PRIOR_WEIGHT);
    }
  }
  return [
    ...shares.map((values, label) => ({ name: `lookalikes: share ${label + 1}`, values })),
    { name: "lookalikes: weight", values: support },
  ];
}
