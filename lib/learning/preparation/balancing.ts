import { type Random, shuffle } from "@/lib/numerics/random";
import { weightsOf } from "../dataset";
import { strata } from "../evaluation/splits";
import type { Dataset } from "../learner";
import { classesOf, meanTarget } from "../targets";

/** Row weights under which every class that is present weighs the same, and the total is unchanged. */
export function balancedWeights(data: Dataset): Float64Array {
  const { labels } = classesOf(data);
  const shares = meanTarget(data);
  const present = shares.filter((share) => share > 0).length;
  return weightsOf(data).map((weight, row) => weight && weight / (present * shares[labels[row]]));
}

/** Every row, and repeats from the rarer classes (or ranges of a quantity) until each is as large as the largest. */
export function oversampledRows({ target }: Dataset, random: Random): Uint32Array {
  const groups = strata(target).filter((rows) => rows.length > 0);
  const size = Math.max(...groups.map((rows) => rows.length));
  const chosen = new Uint32Array(size * groups.length);
  groups.forEach((rows, group) => {
    shuffle(rows, random);
    for (let at = 0; at < size; at++) chosen[group * size + at] = rows[at % rows.length];
  });
  return chosen.sort();
}
