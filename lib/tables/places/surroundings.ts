// What a place is built of tells a town from a hill village, and needs no label.
import type { Feature } from "@/lib/learning/learner";

/** Each is a number for every place. */
export type Surroundings = { name: string; values: Float32Array }[];

function commonest({ values, categories = [] }: Feature): number {
  const counts = new Uint32Array(categories.length);
  for (const code of values) if (code >= 0) counts[code]++;
  return counts.indexOf(Math.max(...counts));
}

function meanByPlace(place: Feature, trait: Feature): Float32Array {
  const totals = new Float64Array(place.categories?.length ?? 0);
  const counts = new Uint32Array(totals.length);
  const usual = trait.categories && commonest(trait);
  for (let row = 0; row < place.values.length; row++) {
    const code = place.values[row];
    const value = trait.values[row];
    if (Number.isNaN(code + value)) continue;
    totals[code] += usual === undefined ? value : Number(value === usual);
    counts[code]++;
  }
  return Float32Array.from(totals, (total, code) => total / counts[code]);
}

/** A place's count of buildings, its mean of each number, and its share of each trait's commonest category. */
export function fitSurroundings(place: Feature, traits: Feature[]): Surroundings {
  const counts = new Float32Array(place.categories?.length ?? 0);
  for (const code of place.values) if (code >= 0) counts[code]++;
  return [
    { name: "buildings", values: counts },
    ...traits.map((trait) => ({ name: `mean ${trait.name}`, values: meanByPlace(place, trait) })),
  ];
}

export function surroundingFeatures(surroundings: Surroundings, place: Feature): Feature[] {
  return surroundings.map(({ name, values: ofPlace }) => {
    const values = new Float32Array(place.values.length);
    for (let row = 0; row < values.length; row++) {
      values[row] = place.values[row] >= 0 ? ofPlace[place.values[row]] : Number.NaN;
    }
    return { name: `${place.name}: ${name}`, values };
  });
}
