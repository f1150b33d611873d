import { InputError } from "@/lib/formats/input-error";
import { requireWithin } from "../model";

export const DEMANDS = ["storey-drift", "roof-drift"] as const;
/** The largest peak drift ratio of any storey, or the roof's peak displacement over the height. */
export type Demand = (typeof DEMANDS)[number];

export interface LimitState {
  name: string;
  driftRatio: number;
}

export interface LimitStates {
  demand: Demand;
  /** In rising order. */
  states: LimitState[];
}

function hazus(...drifts: number[]): LimitStates {
  const states = ["Slight", "Moderate", "Extensive", "Complete"].map((name, index) => ({
    name,
    driftRatio: drifts[index],
  }));
  return { demand: "storey-drift", states };
}

/**
 * Hazus's drifts for a single storey (FEMA, Hazus Earthquake Model Technical Manual). Its smaller values for mid- and
 * high-rise buildings are for the average drift over the height, and would count the worst storey twice. C1, C2 and C3
 * are concrete frames, walls and infilled frames; S1 and S2 are steel frames and braced frames; then comes the code level.
 */
export const LIMIT_PRESETS = {
  "hazus-c1-high": hazus(0.005, 0.01, 0.03, 0.08),
  "hazus-c1-moderate": hazus(0.005, 0.0087, 0.0233, 0.06),
  "hazus-c1-low": hazus(0.005, 0.008, 0.02, 0.05),
  "hazus-c2-high": hazus(0.004, 0.01, 0.03, 0.08),
  "hazus-c2-moderate": hazus(0.004, 0.0084, 0.0232, 0.06),
  "hazus-c2-low": hazus(0.004, 0.0076, 0.0197, 0.05),
  "hazus-c3-low": hazus(0.003, 0.006, 0.015, 0.035),
  "hazus-s1-high": hazus(0.006, 0.012, 0.03, 0.08),
  "hazus-s1-moderate": hazus(0.006, 0.0104, 0.0235, 0.06),
  "hazus-s2-high": hazus(0.005, 0.01, 0.03, 0.08),
  "published-tower": {
    demand: "roof-drift",
    states: [
      { name: "Immediate occupancy", driftRatio: 0.0065 },
      { name: "Life safety", driftRatio: 0.024 },
      { name: "Collapse prevention", driftRatio: 0.031 },
    ],
  },
} satisfies Record<string, LimitStates>;

export type LimitPreset = keyof typeof LIMIT_PRESETS;

export const DEFAULT_PRESET: LimitPreset = "hazus-c1-moderate";

export function checkedLimits(limits: LimitStates): LimitStates {
  requireWithin("The number of limit states", limits.states.length, 1, 5);
  for (const [index, { name, driftRatio }] of limits.states.entries()) {
    requireWithin(`The drift of "${name}"`, driftRatio, 0.0001, 0.2, "a ratio: 1% is 0.01");
    const earlier = limits.states.slice(0, index);
    if (earlier.some((state) => state.name === name)) throw new InputError(`Two limit states are named "${name}".`);
    if (earlier.some((state) => state.driftRatio >= driftRatio)) {
      throw new InputError(`Limit states must rise, but "${name}" is at no more drift than the one before it.`);
    }
  }
  return limits;
}
