import KDBush from "kdbush";
import type { Points } from "@/lib/estimate/fusion/nested-grid";
import { kmBetween } from "@/lib/estimate/fusion/places";

/** No two buildings of a walk are then over 1 km apart, and 25 of them make a round of some 3 km. */
export const WALK_RADIUS_KM = 0.5;
const MOST_UNTANGLINGS = 20;

/** The targets that no team has been given yet. */
export class FreeTargets {
  private readonly index: KDBush;
  private readonly taken: Uint8Array;

  constructor(readonly points: Points) {
    const { eastKm, northKm } = points;
    this.index = new KDBush(eastKm.length);
    for (let target = 0; target < eastKm.length; target++) this.index.add(eastKm[target], northKm[target]);
    this.index.finish();
    this.taken = new Uint8Array(eastKm.length);
  }

  around(centre: number, radiusKm = WALK_RADIUS_KM): number[] {
    const { eastKm, northKm } = this.points;
    return this.index.within(eastKm[centre], northKm[centre], radiusKm).filter((target) => !this.taken[target]);
  }

  /** Those within a walk of `centre`, or the nearest `size` if that is too few. At least so many must be free. */
  atLeast(size: number, centre: number): number[] {
    let found = this.around(centre);
    if (found.length >= size) return found;
    for (let radiusKm = 2 * WALK_RADIUS_KM; found.length < size; radiusKm *= 2) found = this.around(centre, radiusKm);
    return found.sort((a, b) => kmBetween(this.points, centre, a) - kmBetween(this.points, centre, b)).slice(0, size);
  }

  take(targets: number[]): void {
    for (const target of targets) this.taken[target] = 1;
  }
}

/** A short open path from the first stop: always on to the nearest, and then with crossings undone (2-opt). */
export function visitingOrder(stops: number[], points: Points): number[] {
  const path = stops.slice();
  const km = (from: number, to: number): number => (to < path.length ? kmBetween(points, path[from], path[to]) : 0);
  for (let at = 1; at < path.length; at++) {
    let nearest = at;
    for (let other = at + 1; other < path.length; other++) if (km(at - 1, other) < km(at - 1, nearest)) nearest = other;
    [path[at], path[nearest]] = [path[nearest], path[at]];
  }
  for (let pass = 0, isShorter = true; isShorter && pass < MOST_UNTANGLINGS; pass++) {
    isShorter = false;
    for (let first = 1; first < path.length; first++) {
      for (let last = first + 1; last < path.length; last++) {
        if (km(first - 1, last) + km(first, last + 1) > km(first - 1, first) + km(last, last + 1) - 1e-9) continue;
        for (let a = first, b = last; a < b; a++, b--) [path[a], path[b]] = [path[b], path[a]];
        isShorter = true;
      }
    }
  }
  return path;
}
