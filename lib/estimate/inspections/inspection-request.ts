/** To shrink the uncertainty of the areas' totals, or to reach likely collapses first. */
export const INSPECTION_AIMS = ["totals", "collapses"] as const;

export interface InspectionRequest {
  /** Buildings in all, shared evenly between the teams. */
  count: number;
  teams: number;
  aim: (typeof INSPECTION_AIMS)[number];
}

export const MOST_INSPECTIONS = 20_000;
export const MOST_TEAMS = 1000;
/** About a team's day. */
export const BUILDINGS_PER_TEAM = 25;
