import type { FeatureTable } from "../learner";
import { quantiles } from "./quantiles";

/** For each column; null leaves it as it is. */
export type Fences = ([low: number, high: number] | null)[];

/** Tukey's fences, 1.5 interquartile ranges outside the quartiles: equation 3 of the regional publication. */
export function fitFences({ features }: FeatureTable): Fences {
  return features.map(({ values, categories }) => {
    if (categories) return null;
    const [lower, upper] = quantiles(values, [0.25, 0.75]);
    return [lower - 1.5 * (upper - lower), upper + 1.5 * (upper - lower)];
  });
}

export function clip(table: FeatureTable, fences: Fences): FeatureTable {
  const features = table.features.map((feature, column) => {
    const fence = fences[column];
    if (!fence) return feature;
    const [low, high] = fence;
    const values = feature.values.slice();
    for (let row = 0; row < values.length; row++) values[row] = Math.min(Math.max(values[row], low), high);
    return { ...feature, values };
  });
  return { ...table, features };
}
