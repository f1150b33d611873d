import type { FeatureTable } from "@/lib/learning/learner";
import { type Answers, DEFECTS, OPTIONS, SOIL_CLASSES } from "./answers";
import { siteOf } from "./site";

const placeIn = (options: readonly string[], answer: string | undefined): number | undefined =>
  answer === undefined ? undefined : options.indexOf(answer);
const NEIGHBOUR_CODES = { detached: 1, middle: 2, attached: 2.5, end: 3 };

/** The publication's 13 parameters, as numbers in the order that it gives their answers. */
const RISK_PARAMETERS: [name: string, numberOf: (answers: Answers) => number | undefined][] = [
  ["soil_class", (answers) => placeIn(SOIL_CLASSES, siteOf(answers).soilClass)],
  ["sds", (answers) => siteOf(answers).sds],
  ["storeys", ({ storeys }) => storeys],
  ["system", ({ system }) => system && Number(system === "frame")],
  ["neighbours", ({ neighbours }) => neighbours && NEIGHBOUR_CODES[neighbours]],
  ["slabs", ({ slabs }) => placeIn(OPTIONS.slabs, slabs)],
  ["age", ({ age }) => age],
  ...DEFECTS.map((name): (typeof RISK_PARAMETERS)[number] => [
    name,
    (answers) => placeIn(OPTIONS[name], answers[name]),
  ]),
];

export function riskFeatures(buildings: Answers[]): FeatureTable {
  return {
    rowCount: buildings.length,
    features: RISK_PARAMETERS.map(([name, numberOf]) => ({
      name,
      values: Float32Array.from(buildings, (answers) => numberOf(answers) ?? Number.NaN),
    })),
  };
}
