// The network published for the 2015 Gorkha survey, for that table or any other.
import { listed } from "@/lib/formats/meaning/wording";
import type { Feature, FeatureTable } from "@/lib/learning/learner";
import type { Recipe } from "@/lib/learning/model";

export const NETWORK_TEST_SHARE = 0.15;

/** The publication one-hot encodes 1,414 places, and drops the level that has 11,595. */
const MOST_INDICATORS = 2000;
const PLACE_LEVELS = ["geo_level_1_id", "geo_level_2_id", "geo_level_3_id"];
const PUBLISHED_DROPS = /^(has_secondary_.*|count_families|legal_ownership_status|geo_level_3_id|position)$/;

export const NETWORK_RECIPE: Recipe = {
  learner: "network",
  settings: {
    hiddenUnits: [128, 64],
    dropout: 0.3,
    learningRate: 0.001,
    rateDecay: 1,
    weightDecay: 0,
    batchSize: 256,
    maxEpochs: 100,
    patience: 10,
    // 15% of the whole, once the test rows are set aside.
    validationShare: 0.15 / (1 - NETWORK_TEST_SHARE),
    scaling: "standard",
    mostIndicators: MOST_INDICATORS,
  },
};

/** The published drops hold for the publication's table alone: another table's "position" may matter. */
export function networkColumns({ features }: FeatureTable): { kept: Feature[]; notes: string[] } {
  const isNepal = PLACE_LEVELS.every((level) => features.some(({ name }) => name === level));
  const isDropped = ({ name, categories = [] }: Feature): boolean =>
    categories.length > MOST_INDICATORS || (isNepal && PUBLISHED_DROPS.test(name));
  const dropped = features.filter(isDropped).map(({ name }) => name);
  return {
    kept: features.filter((feature) => !isDropped(feature)),
    notes: dropped.length > 0 ? [`The published network leaves out ${listed(dropped, 20)}.`] : [],
  };
}

export function flagsAmong({ features }: FeatureTable): string[] {
  return features
    .filter(({ values, categories }) => !categories && values.every((value) => !value || value === 1))
    .map(({ name }) => name);
}

/** Flags pass into the network unscaled: a column with one category becomes one input of 0 or 1. */
export function withUnscaledFlags(table: FeatureTable, flags: string[]): FeatureTable {
  const features = table.features.map((feature) =>
    flags.includes(feature.name)
      ? { name: feature.name, categories: ["1"], values: feature.values.map((value) => (value ? 0 : Number.NaN)) }
      : feature,
  );
  return { ...table, features };
}
