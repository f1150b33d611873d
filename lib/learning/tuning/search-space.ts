import type { LearnerName } from "../model-names";

export type Dimension = { choices: unknown[] } | { low: number; high: number; log?: boolean; whole?: boolean };
export type SearchSpace = Record<string, Dimension>;

/** Where a setting stands in each dimension of a space, in order, from 0 to 1. */
export type Place = number[];

/** A range has this many points in a grid: its ends and its middle. */
const GRID_POINTS = 3;

export function choiceAt(choices: unknown[], position: number): number {
  return Math.min(Math.floor(position * choices.length), choices.length - 1);
}

export function settingsAt(space: SearchSpace, place: Place): Record<string, unknown> {
  const valueAt = (dimension: Dimension, position: number): unknown => {
    if ("choices" in dimension) return dimension.choices[choiceAt(dimension.choices, position)];
    const { low, high, log, whole } = dimension;
    const value = log ? low * (high / low) ** position : low + (high - low) * position;
    return whole ? Math.round(value) : Number(value.toPrecision(3));
  };
  return Object.fromEntries(
    Object.entries(space).map(([name, dimension], at) => [name, valueAt(dimension, place[at])]),
  );
}

export function gridOf(space: SearchSpace): Place[] {
  return Object.values(space).reduce<Place[]>(
    (places, dimension) => {
      const count = "choices" in dimension ? dimension.choices.length : GRID_POINTS;
      return places.flatMap((place) => Array.from({ length: count }, (_, at) => [...place, at / (count - 1 || 1)]));
    },
    [[]],
  );
}

const FOREST: SearchSpace = {
  minLeafRows: { low: 1, high: 50, log: true, whole: true },
  featureShare: { low: 0.1, high: 1, log: true },
};
const RATE: Dimension = { low: 0.02, high: 0.4, log: true };
const SMALL_PENALTY: SearchSpace = { penalty: { low: 1e-4, high: 1, log: true } };
const PENALTY: SearchSpace = { penalty: { low: 0.01, high: 100, log: true } };
const SHRINKAGE: SearchSpace = { shrinkage: { low: 1e-4, high: 0.9, log: true } };

/** The settings that matter most for each learner. One that is not listed has nothing to tune. */
export const SEARCH_SPACES: Partial<Record<LearnerName, SearchSpace>> = {
  network: { learningRate: { low: 0.001, high: 0.01, log: true }, dropout: { low: 0, high: 0.4 } },
  "random-forest": FOREST,
  "extra-trees": FOREST,
  "decision-tree": { minLeafRows: { low: 1, high: 200, log: true, whole: true }, maxDepth: { choices: [4, 10, 0] } },
  knn: { neighbours: { low: 3, high: 100, log: true, whole: true }, scaling: { choices: ["standard", "robust"] } },
  "boosted-depthwise": { learningRate: RATE, maxDepth: { low: 2, high: 10, whole: true } },
  "boosted-leafwise": { learningRate: RATE, maxLeaves: { low: 4, high: 256, log: true, whole: true } },
  "boosted-symmetric": { learningRate: RATE, maxDepth: { low: 2, high: 8, whole: true } },
  adaboost: { learningRate: { low: 0.1, high: 1, log: true }, maxDepth: { low: 1, high: 7, whole: true } },
  svm: { cost: { low: 0.3, high: 100, log: true }, gamma: { low: 0.003, high: 1, log: true } },
  logistic: PENALTY,
  lda: SHRINKAGE,
  qda: SHRINKAGE,
  "naive-bayes": { varianceSmoothing: { low: 1e-9, high: 0.1, log: true } },
  ridge: PENALTY,
  lasso: SMALL_PENALTY,
  "elastic-net": { ...SMALL_PENALTY, lassoShare: { low: 0.1, high: 0.9 } },
  huber: { threshold: { low: 1.1, high: 2.5 }, ...SMALL_PENALTY },
};
