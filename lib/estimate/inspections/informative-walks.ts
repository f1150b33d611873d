import type { TextColumn } from "@/lib/damage/buildings";
import { COLLAPSED, SEVERE } from "@/lib/damage/grades";
import type { FieldModel } from "@/lib/estimate/fusion/field-model";
import type { Points } from "@/lib/estimate/fusion/nested-grid";
import { evenSample, groupRows, numberOf, squareOf } from "@/lib/estimate/fusion/places";
import { gradeSlopes } from "@/lib/estimate/fusion/predict-field";
import { allRows, take } from "@/lib/learning/dataset";
import type { Random } from "@/lib/numerics/random";
import { addScaled, sum } from "@/lib/numerics/vectors";
import type { Progress } from "@/lib/threads/progress";
import { SumCovariances, type WeightedSum } from "./sum-covariances";
import type { FreeTargets } from "./walks";

const MOST_AREAS = 400;
/** Targets that stand for the areas, all together, and for each candidate walk. */
const AREA_SAMPLE = 6000;
const WALK_SAMPLE = 8;
const SPARE_CANDIDATES = 800;

/** The targets of each area of the finest level that is not too fine, or else of squares. */
function areasOf(levels: TextColumn[], points: Points): Uint32Array[] {
  const [finest] = levels
    .map(({ codes, values }) => groupRows(codes, values.length).filter((members) => members.length > 0))
    .filter(({ length }) => length > 1 && length <= MOST_AREAS)
    .sort((a, b) => b.length - a.length);
  if (finest) return finest;
  for (let sideKm = 1; ; sideKm *= 2) {
    const squares = new Map<number, number>();
    const codes = allRows(points.eastKm.length).map((target) => numberOf(squares, squareOf(points, target, sideKm)));
    if (squares.size <= MOST_AREAS) return groupRows(codes, squares.size);
  }
}

/** Neighbours say much the same, so a walk takes buildings from all round its centre. */
function spreadOut(
  pool: number[],
  size: number,
  centre: number,
  { eastKm, northKm }: Points,
  random: Random,
): number[] {
  const bearings = pool.map((target) => Math.atan2(northKm[target] - northKm[centre], eastKm[target] - eastKm[centre]));
  const round = allRows(pool.length).sort((a, b) => bearings[a] - bearings[b]);
  return Array.from(evenSample(pool.length, size, random), (at) => pool[round[at]]);
}

/** The Fisher information about its demand in learning whether one building is severe or worse. */
function informationAt({ scene, posterior }: FieldModel, target: number): number {
  const table = posterior.tables[scene.curveOfRow[scene.surveyed + target]];
  const [mean, spread] = [posterior.means[target], posterior.spreads[target]];
  const [chance, slope] = [table.chance(mean, spread), table.slope(mean, spread)];
  return slope ** 2 / Math.max(chance * (1 - chance) - (slope * spread) ** 2, 1e-6) + 1e-6;
}

/**
 * Each walk in turn is the one that most lowers the sum of the standard deviations of the areas' severe-or-worse
 * totals, given the walks before it. A Gaussian posterior narrows by the same whatever the teams will find.
 */
export function informativeWalks(
  model: FieldModel,
  levels: TextColumn[],
  free: FreeTargets,
  sizes: number[],
  { random, progress }: { random: Random; progress: Progress },
): number[][] {
  const slopes = gradeSlopes(model.scene, model.posterior, SEVERE, COLLAPSED);
  const areas = areasOf(levels, free.points).map((members): WeightedSum => {
    const size = Math.max(Math.ceil((AREA_SAMPLE * members.length) / slopes.length), WALK_SAMPLE);
    const targets = take(members, evenSample(members.length, size, random));
    return { targets, weights: take(slopes, targets).map((slope) => (slope * members.length) / targets.length) };
  });
  const candidates = Array.from(evenSample(slopes.length, SPARE_CANDIDATES + 2 * sizes.length, random), (centre) => {
    const pool = Uint32Array.from(free.around(centre));
    const targets = take(pool, evenSample(pool.length, Math.min(WALK_SAMPLE, sizes[0]), random));
    const weights = new Float64Array(targets.length).fill(1 / targets.length);
    const information = sum(weights.map((weight, at) => weight * informationAt(model, targets[at])));
    return { centre, targets, weights, noise: 1 / (sizes[0] * information), room: pool.length };
  });

  const covariances = new SumCovariances(model, [...areas, ...candidates], random);
  const variances = covariances.variances();
  const withAreas = areas.map((_, area) => covariances.with(area));
  const measured: Float64Array[] = [];
  const gainOf = (candidate: number): number => {
    const at = areas.length + candidate;
    const total = variances[at] + candidates[candidate].noise;
    let gain = 0;
    for (let area = 0; area < areas.length; area++) {
      gain += Math.sqrt(variances[area]) - Math.sqrt(Math.max(variances[area] - withAreas[area][at] ** 2 / total, 0));
    }
    return gain;
  };

  return sizes.map((size, team) => {
    progress(team / sizes.length);
    const gains = candidates.map((_, candidate) => gainOf(candidate));
    const ranked = [...candidates.keys()].sort((a, b) => gains[b] - gains[a]);
    const hasRoom = (at: number): boolean => {
      if (candidates[at].room >= size) candidates[at].room = free.around(candidates[at].centre).length;
      return candidates[at].room >= size;
    };
    const chosen = ranked.find(hasRoom) ?? ranked[0];
    const { centre, noise } = candidates[chosen];
    const stops = spreadOut(free.atLeast(size, centre), size, centre, free.points, random);
    free.take(stops);

    // One step of a Cholesky factorisation: what this walk explains is taken out of every covariance.
    const at = areas.length + chosen;
    const remaining = covariances.with(at);
    for (const earlier of measured) addScaled(remaining, -earlier[at], earlier);
    const deviation = Math.sqrt(variances[at] + noise);
    const explained = remaining.map((covariance) => covariance / deviation);
    for (const [area, row] of withAreas.entries()) addScaled(row, -explained[area], explained);
    variances.set(variances.map((variance, other) => Math.max(variance - explained[other] ** 2, 0)));
    measured.push(explained);
    return stops;
  });
}
