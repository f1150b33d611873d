// What a screener says about one reinforced-concrete building. Pages import this file.

export const SOIL_CLASSES = ["ZA", "ZB", "ZC", "ZD", "ZE", "ZF"] as const;
export type SoilClass = (typeof SOIL_CLASSES)[number];

export const ZONES = ["I", "II", "III", "IV"] as const;
export type Zone = (typeof ZONES)[number];

export const DEFECTS = [
  "soft_storey",
  "overhang",
  "vertical_irregularity",
  "plan_irregularity",
  "short_column",
  "slope",
] as const;
export type Defect = (typeof DEFECTS)[number];

const NO_YES = ["no", "yes"] as const;

/** The questions with a set of answers, by the names of their columns. */
export const OPTIONS = {
  /** "other" is not reinforced concrete. */
  system: ["frame", "frame_and_wall", "other"],
  quality: ["good", "moderate", "poor"],
  soft_storey: NO_YES,
  overhang: NO_YES,
  vertical_irregularity: NO_YES,
  plan_irregularity: NO_YES,
  short_column: NO_YES,
  slope: NO_YES,
  /** "attached" is the middle or the end of a row, not known which. */
  neighbours: ["detached", "middle", "end", "attached"],
  slabs: ["level", "uneven"],
  soil_class: SOIL_CLASSES,
  zone: ZONES,
} as const;
export type Question = keyof typeof OPTIONS;

/** Generous bounds, which catch a wrong unit or a placeholder. Age is in years, Vs30 in m/s, and Ss and SDS in g. */
export const BOUNDS = {
  storeys: { least: 1, most: 200, isWhole: true },
  age: { least: 0, most: 200, isWhole: false },
  vs30: { least: 30, most: 4000, isWhole: false },
  ss: { least: 0.001, most: 5, isWhole: false },
  sds: { least: 0.001, most: 6, isWhole: false },
} as const;
export type Measure = keyof typeof BOUNDS;

/** An answer that is left out is unknown, which is not "no". */
export type Answers = { [Name in Question]?: (typeof OPTIONS)[Name][number] } & { [Name in Measure]?: number };

export function isWithin(
  value: number,
  { least, most, isWhole }: { least: number; most: number; isWhole: boolean },
): boolean {
  return value >= least && value <= most && (!isWhole || Number.isInteger(value));
}
