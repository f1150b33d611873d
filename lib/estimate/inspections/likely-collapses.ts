import { COLLAPSED, GRADE_COUNT } from "@/lib/damage/grades";
import { squareOf } from "@/lib/estimate/fusion/places";
import { sum } from "@/lib/numerics/vectors";
import { type FreeTargets, WALK_RADIUS_KM } from "./walks";

const SPARE_CANDIDATES = 500;

/** The walks that hold the most expected collapses, best first. Each begins at its likeliest. */
export function collapseWalks(probabilities: Float32Array, free: FreeTargets, sizes: number[]): number[][] {
  const chanceOf = (target: number): number => probabilities[target * GRADE_COUNT + COLLAPSED];
  const likeliestFirst = (a: number, b: number): number => chanceOf(b) - chanceOf(a) || a - b;
  const likeliestBySquare = new Map<number, number>();
  for (let target = 0; target < probabilities.length / GRADE_COUNT; target++) {
    const square = squareOf(free.points, target, WALK_RADIUS_KM);
    const held = likeliestBySquare.get(square);
    if (held === undefined || chanceOf(target) > chanceOf(held)) likeliestBySquare.set(square, target);
  }
  const candidates = [...likeliestBySquare.values()]
    .sort(likeliestFirst)
    .slice(0, SPARE_CANDIDATES + 4 * sizes.length)
    .map((centre) => ({ centre, worth: Infinity }));

  return sizes.map((size) => {
    // A walk's worth only falls as buildings are taken, so only the leader needs a fresh look.
    for (let isFresh = false; !isFresh; ) {
      const leader = candidates.reduce((best, other) => (other.worth > best.worth ? other : best));
      const stops = free.around(leader.centre).sort(likeliestFirst).slice(0, size);
      // A place too small to fill a team's day comes after every place that can.
      const worth = sum(stops.map(chanceOf)) - (stops.length < size ? sizes[0] : 0);
      isFresh = worth === leader.worth;
      leader.worth = worth;
    }
    const { centre } = candidates.reduce((best, other) => (other.worth > best.worth ? other : best));
    const stops = free.atLeast(size, centre).sort(likeliestFirst).slice(0, size);
    free.take(stops);
    return stops;
  });
}
