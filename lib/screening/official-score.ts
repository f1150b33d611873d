// The performance score of RYTEİE 2019, annex A.2.1, tables A.1 to A.4 (Resmî Gazete 30688). Lower is worse.
import { type Answers, DEFECTS, type Defect, type Zone } from "./answers";
import { siteOf } from "./site";

const MOST_SCORED_STOREYS = 7;

/** Each row below has a column for 1–2, 3, 4, 5 and 6–7 storeys. */
const GROUP_OF_STOREYS = [0, 0, 1, 2, 3, 4, 4];
const BASE: Record<Zone, number[]> = {
  I: [90, 80, 70, 60, 50],
  II: [120, 100, 90, 80, 65],
  III: [160, 140, 130, 110, 90],
  IV: [195, 170, 160, 135, 110],
};
const WALL_BONUS = [100, 85, 75, 65, 55];
/** Once for moderate quality, twice for poor. */
const QUALITY_PENALTY = [10, 10, 15, 25, 30];
const QUALITY_STEPS = { good: 0, moderate: 1, poor: 2 };
const DEFECT_PENALTY: Record<Defect, number[]> = {
  soft_storey: [10, 20, 30, 30, 30],
  overhang: [10, 20, 30, 30, 30],
  vertical_irregularity: [5, 10, 15, 15, 15],
  plan_irregularity: [5, 10, 10, 10, 10],
  short_column: [5, 5, 5, 5, 5],
  slope: [3, 3, 3, 3, 3],
};
const NEIGHBOUR_PENALTY = {
  detached: { level: 0, uneven: 0 },
  middle: { level: 0, uneven: 5 },
  end: { level: 10, uneven: 15 },
};

export interface Range {
  low: number;
  high: number;
}

export type Term = Range & { name: "zone" | "system" | "quality" | "neighbours" | Defect };

/** `low` and `high` differ where an unknown answer matters. */
export interface Score extends Range {
  /** What the score is the sum of. */
  terms: Term[];
  /** The answers that would narrow it. */
  unknown: string[];
}

export type OutOfScope = "not_concrete" | "too_tall";

function rangeOf(values: number[]): Range {
  return { low: Math.min(...values), high: Math.max(...values) };
}

function termsFor(answers: Answers, zones: Zone[], group: number): Term[] {
  const { system, quality, neighbours, slabs } = answers;
  const term = (name: Term["name"], values: number[]): Term => ({ name, ...rangeOf(values) });
  const penalty = (name: Term["name"], points: number[]): Term =>
    term(
      name,
      points.map((lost) => 0 - lost),
    );
  const times = (isPresent: boolean | undefined, points: number): number[] =>
    isPresent === undefined ? [0, points] : [isPresent ? points : 0];
  const places = neighbours && neighbours !== "attached" ? [neighbours] : (["middle", "end"] as const);
  const levels = slabs ? [slabs] : (["level", "uneven"] as const);
  const pounding = places.flatMap((place) => levels.map((level) => NEIGHBOUR_PENALTY[place][level]));
  return [
    term(
      "zone",
      zones.map((zone) => BASE[zone][group]),
    ),
    term("system", times(system && system === "frame_and_wall", WALL_BONUS[group])),
    penalty(
      "quality",
      (quality ? [QUALITY_STEPS[quality]] : [0, 2]).map((steps) => steps * QUALITY_PENALTY[group]),
    ),
    ...DEFECTS.map((name) =>
      penalty(name, times(answers[name] && answers[name] === "yes", DEFECT_PENALTY[name][group])),
    ),
    penalty("neighbours", neighbours ? pounding : [0, ...pounding]),
  ];
}

export function officialScore(answers: Answers): Score | OutOfScope {
  const { storeys, system } = answers;
  if (system === "other") return "not_concrete";
  if (storeys !== undefined && storeys > MOST_SCORED_STOREYS) return "too_tall";
  const { zones } = siteOf(answers);
  const groups = storeys === undefined ? [...new Set(GROUP_OF_STOREYS)] : [GROUP_OF_STOREYS[storeys - 1]];
  const byGroup = groups.map((group) => termsFor(answers, zones, group));
  const totals = byGroup.flatMap((terms) =>
    (["low", "high"] as const).map((end) => terms.reduce((total, term) => total + term[end], 0)),
  );
  const terms = byGroup[0].map(({ name }, at) => ({
    name,
    ...rangeOf(byGroup.flatMap((ofGroup) => [ofGroup[at].low, ofGroup[at].high])),
  }));
  const isPlaced = answers.neighbours === "middle" || answers.neighbours === "end";
  const open = byGroup[0].flatMap(({ name, low, high }) =>
    low === high ? [] : name === "neighbours" && isPlaced ? "slabs" : name,
  );
  return { ...rangeOf(totals), terms, unknown: storeys === undefined ? ["storeys", ...open] : open };
}

/** What buildings are ranked by. */
export function middleOf({ low, high }: Range): number {
  return (low + high) / 2;
}
