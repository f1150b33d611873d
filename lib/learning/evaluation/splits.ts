import type { Positions } from "@/lib/damage/buildings";
import { type Random, shuffle } from "@/lib/numerics/random";
import { KM_PER_DEGREE } from "@/lib/shaking/sphere";
import { allRows, take } from "../dataset";
import type { Target } from "../learner";
import { rowsByClass } from "../targets";

/** Row numbers, in ascending order. */
export interface Split {
  train: Uint32Array;
  test: Uint32Array;
}

export interface Areas {
  /** The area of each row. */
  squares: Uint32Array;
  areaCount: number;
  sideKm: number;
}

const QUANTITY_RANGES = 5;
const WIDEST_AREA_KM = 5;
/** Below this a hidden building has visible neighbours across the street, and the test is no longer one of areas. */
const NARROWEST_AREA_KM = 0.3;

/** The rows of each class, or of each of five equally wide ranges of a quantity. */
export function strata(target: Target): Uint32Array[] {
  if (target.task === "classification") return rowsByClass(target);
  const lowest = target.values.reduce((least, value) => Math.min(least, value), Number.POSITIVE_INFINITY);
  const span = target.values.reduce((most, value) => Math.max(most, value - lowest), 0) || 1;
  const labels = Int32Array.from(target.values, (value) =>
    Math.min(Math.floor(((value - lowest) / span) * QUANTITY_RANGES), QUANTITY_RANGES - 1),
  );
  return rowsByClass({ task: "classification", labels, classCount: QUANTITY_RANGES });
}

/** Every class keeps at least one row for training. */
export function stratifiedHoldOut(target: Target, testShare: number, random: Random): Split {
  const groups = strata(target);
  const hidden = new Uint8Array(groups.reduce((count, rows) => count + rows.length, 0));
  let owed = 0;
  for (const rows of groups) {
    owed += rows.length * testShare;
    const count = Math.max(0, Math.min(Math.round(owed), rows.length - 1));
    for (const row of shuffle(rows, random).subarray(0, count)) hidden[row] = 1;
    owed -= count;
  }
  return splitAt(hidden, 1);
}

/** About `count` rows, in the proportions of the whole, or all of them if there are no more. */
export function stratifiedSample(target: Target, count: number, random: Random): Uint32Array {
  const rowCount = (target.task === "classification" ? target.labels : target.values).length;
  return rowCount <= count ? allRows(rowCount) : stratifiedHoldOut(target, 1 - count / rowCount, random).train;
}

export function stratifiedFolds(target: Target, foldCount: number, random: Random): Split[] {
  const groups = strata(target);
  const folds = new Uint8Array(groups.reduce((count, rows) => count + rows.length, 0));
  let dealt = 0;
  for (const rows of groups) for (const row of shuffle(rows, random)) folds[row] = dealt++ % foldCount;
  return Array.from({ length: Math.min(foldCount, dealt) }, (_, fold) => splitAt(folds, fold));
}

/** Keeps each group (a town, an earthquake record) whole. Groups are numbered from 0. */
export function groupFolds(groups: Uint32Array, foldCount: number, random: Random): Split[] {
  const sizes = new Uint32Array(groups.reduce((count, group) => Math.max(count, group + 1), 0));
  for (const group of groups) sizes[group]++;
  // The groups that are large enough to unbalance the folds go first, each to the emptiest fold.
  const isLarge = (group: number): number => Number(sizes[group] * foldCount * 4 > groups.length);
  const order = shuffle(allRows(sizes.length), random).sort((a, b) => isLarge(b) * sizes[b] - isLarge(a) * sizes[a]);
  const filled = new Array<number>(foldCount).fill(0);
  const foldOfGroup = new Uint8Array(sizes.length);
  for (const group of order) {
    foldOfGroup[group] = filled.indexOf(Math.min(...filled));
    filled[foldOfGroup[group]] += sizes[group];
  }
  const folds = Uint8Array.from(groups, (group) => foldOfGroup[group]);
  return filled.flatMap((size, fold) => (size > 0 && size < groups.length ? [splitAt(folds, fold)] : []));
}

/** Squares of 5 km. In a single town they shrink until every fold can have two. */
export function areasOf(positions: Positions, foldCount: number): Areas {
  for (let sideKm = WIDEST_AREA_KM; ; sideKm /= 2) {
    const areas = numberSquares(positions, sideKm);
    if (areas.areaCount >= 2 * foldCount || sideKm / 2 < NARROWEST_AREA_KM) return areas;
  }
}

/** Hides whole areas. There are no splits if the rows stand too close together to make two. */
export function areaFolds(positions: Positions, foldCount: number, random: Random): Areas & { splits: Split[] } {
  const areas = areasOf(positions, foldCount);
  return { ...areas, splits: groupFolds(areas.squares, foldCount, random) };
}

/** A split of some rows, in the row numbers of their table. */
export function splitWithin(rows: Uint32Array, { train, test }: Split): Split {
  return { train: take(rows, train), test: take(rows, test) };
}

function numberSquares({ lon, lat }: Positions, sideKm: number): Areas {
  const perDegreeNorth = KM_PER_DEGREE / sideKm;
  const perDegreeEast = perDegreeNorth * Math.cos((lat[0] * Math.PI) / 180);
  const numbers = new Map<number, number>();
  const squares = new Uint32Array(lon.length);
  for (let row = 0; row < lon.length; row++) {
    const key = Math.floor(lon[row] * perDegreeEast) * 2 ** 20 + Math.floor(lat[row] * perDegreeNorth);
    squares[row] = numbers.get(key) ?? numbers.size;
    numbers.set(key, squares[row]);
  }
  return { squares, areaCount: numbers.size, sideKm };
}

function splitAt(folds: Uint8Array, hiddenFold: number): Split {
  const rows = allRows(folds.length);
  return {
    train: rows.filter((row) => folds[row] !== hiddenFold),
    test: rows.filter((row) => folds[row] === hiddenFold),
  };
}
