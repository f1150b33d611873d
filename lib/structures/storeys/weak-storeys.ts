import type { StructureModel } from "../model";

/** Runs of neighbours among numbers that come in rising order. */
export function spansOf(numbers: number[]): [first: number, last: number][] {
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  return numbers.filter((number) => !numbers.includes(number - 1)).map((first, index) => [first, lasts[index]]);
}

/** "1–3, 7". */
export function spanText(numbers: number[]): string {
  return spansOf(numbers)
    .map(([first, last]) => (first === last ? first : `${first}–${last}`))
    .join(", ");
}

const NEAR_THE_WORST = 0.8;

/**
 * The numbers of the storeys in the worst state, if it is damage. Where that is much of the building, it points to no
 * place, so only those within a fifth of the worst demand are named.
 */
export function weakStoreys(storeys: { storey: number; state: number; demand: number }[]): number[] {
  const worst = storeys.reduce((most, storey) => (storey.demand > most.demand ? storey : most));
  const alike = storeys.filter(({ state }) => state > 0 && state === worst.state);
  const least = alike.length > storeys.length / 3 ? NEAR_THE_WORST * worst.demand : 0;
  return alike.filter(({ demand }) => demand >= least).map(({ storey }) => storey);
}

/** ASCE 7-16, Table 12.3-2, applied to the frame. */
export function irregularitiesOf({ storeys }: StructureModel): string[] {
  const under = (share: number, property: "stiffnessKnPerM" | "yieldShearKn"): number[] =>
    storeys.flatMap((storey, index) =>
      storey[property] < share * (storeys[index + 1]?.[property] ?? 0) ? [index + 1] : [],
    );
  const soft = spanText(under(0.7, "stiffnessKnPerM"));
  const weak = spanText(under(0.8, "yieldShearKn"));
  return [
    soft && `Soft storeys, with under 70% of the stiffness of the one above: ${soft}.`,
    weak && `Weak storeys, with under 80% of the strength of the one above: ${weak}.`,
  ].filter(Boolean);
}
