import { SEVERE } from "@/lib/damage/grades";
import { allRows } from "@/lib/learning/dataset";
import { NearbyRows } from "./nearby-rows";
import { kmBetween } from "./places";
import type { Scene } from "./scene";

/** A patch of inspected buildings among uninspected ones. */
export interface Visit {
  /** The row at its heart. */
  row: number;
  /** The chance that the building where the team began is severe or worse. */
  severeAtHeart: number;
  severeShare: number;
}

/** A day's walk or two. In anything larger, nobody can tell where a team began. */
const LARGEST_VISIT = 64;
const SMALLEST_VISIT = 5;
/** A building is this much less likely to be the start for each inspected one that its disc misses. */
const MISS_ODDS = 0.4;

/**
 * A team works outward from where it began, so the start is the building with the most inspected ones nearer to it
 * than any uninspected one. Each such disc, largest first, is a visit.
 */
export function findVisits({ points, inspected, surveyed, grades, findings }: Scene): Visit[] {
  // A list of severe damage alone is all the same wherever its teams began.
  const listsLesser = findings.kinds.map(({ listed }) => listed.indexOf(1) < SEVERE);
  const rows = allRows(surveyed).filter((row) => inspected[row] && listsLesser[findings.kindOfRow[row]]);
  if (rows.length === 0) return [];
  const targets = allRows(points.eastKm.length).subarray(surveyed);
  const count = Math.min(LARGEST_VISIT, rows.length);
  const edges = new NearbyRows(points, targets, 1).nearest(rows, 1);
  const neighbours = new NearbyRows(points, rows, count).nearest(rows, count);
  const discs = Array.from(rows, (row, at) => {
    const edgeKm = kmBetween(points, row, targets[edges[at]]);
    return neighbours
      .subarray(at * count, (at + 1) * count)
      .filter((other) => kmBetween(points, row, rows[other]) < edgeKm);
  });

  const taken = new Uint8Array(rows.length);
  const visits: Visit[] = [];
  for (const heart of [...discs.keys()].sort((a, b) => discs[b].length - discs[a].length)) {
    const members = [...discs[heart]].filter((member) => !taken[member]);
    if (members.length < Math.max(SMALLEST_VISIT, discs[heart].length / 2)) continue;
    const deepest = Math.max(...members.map((member) => discs[member].length));
    let odds = 0;
    let severeOdds = 0;
    let severe = 0;
    for (const member of members) {
      const startOdds = MISS_ODDS ** (deepest - discs[member].length);
      const isSevere = Number(grades[rows[member]] >= SEVERE);
      odds += startOdds;
      severeOdds += isSevere * startOdds;
      severe += isSevere;
      taken[member] = 1;
    }
    if (deepest === LARGEST_VISIT) continue;
    visits.push({ row: rows[heart], severeAtHeart: severeOdds / odds, severeShare: severe / members.length });
  }
  return visits;
}
