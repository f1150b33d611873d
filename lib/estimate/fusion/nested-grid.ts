import { type Random, seededRandom } from "@/lib/numerics/random";

/** From a building's plot to a province, each three times the last. */
export const CELL_SIZES_KM = [0.03, 0.09, 0.27, 0.81, 2.43, 7.29, 21.87, 65.61, 196.83];
export const LEVELS = CELL_SIZES_KM.length;
/** The 270 m cells. */
export const STREET_LEVEL = 2;
const BRANCHING = 3;
const FIRST_STREAM = 100;

/** Positions on a local plane. */
export interface Points {
  eastKm: Float64Array;
  northKm: Float64Array;
  /** The first rows may stand for a disc, such as a city block. Each grid puts them somewhere else in it. */
  radiusKm?: Float32Array;
}

/** The occupied cells of square grids that nest, numbered from the finest level up. */
export interface NestedGrid {
  /** Each point's finest cell. */
  leaves: Int32Array;
  /** The coarsest cells have the parent `parents.length`, which stands for nothing. */
  parents: Int32Array;
  /** The cells of a level run from its entry to the next. */
  levelStarts: number[];
}

/** Numbers the distinct pairs in order of appearance, and moves them to the front of `columns` and `rows`. */
function numberCells(columns: Int32Array, rows: Int32Array, count: number, numbers: Int32Array, first: number): number {
  const shift = Math.clz32(count) - 1;
  const slots = new Int32Array(2 ** (32 - shift));
  const mask = slots.length - 1;
  let cells = 0;
  for (let at = 0; at < count; at++) {
    const column = columns[at];
    const row = rows[at];
    let slot = Math.imul(Math.imul(column, 0x2c1b3c6d) + row, 0x9e3779b1) >>> shift;
    let held = slots[slot];
    while (held !== 0 && (columns[held - 1] !== column || rows[held - 1] !== row)) {
      slot = (slot + 1) & mask;
      held = slots[slot];
    }
    if (held === 0) {
      columns[cells] = column;
      rows[cells] = row;
      held = ++cells;
      slots[slot] = held;
    }
    numbers[at] = first + held - 1;
  }
  return cells;
}

/**
 * Turned and shifted at random, so that over many grids two points share a cell by their distance alone. A staggered
 * grid is moved on by half a cell at every level, which puts its edges where the plain one has its centres.
 */
export function nestedGrid({ eastKm, northKm, radiusKm }: Points, random: Random, isStaggered = false): NestedGrid {
  const angle = (random() * Math.PI) / 2;
  const cosine = Math.cos(angle) / CELL_SIZES_KM[0];
  const sine = Math.sin(angle) / CELL_SIZES_KM[0];
  // The 2²¹ cells keep every index on Earth positive, so that truncating rounds down.
  const [firstColumn, firstRow] = [random(), random()].map(
    (share) => 2 ** 21 + (share + Number(isStaggered) / 2) * BRANCHING ** (LEVELS - 1),
  );
  let count = eastKm.length;
  const columns = new Int32Array(count);
  const rows = new Int32Array(count);
  const discs = radiusKm ?? new Float32Array(0);
  for (let point = 0; point < count; point++) {
    let east = eastKm[point];
    let north = northKm[point];
    if (point < discs.length && discs[point] > 0) {
      const reach = discs[point] * Math.sqrt(random());
      const bearing = 2 * Math.PI * random();
      east += reach * Math.cos(bearing);
      north += reach * Math.sin(bearing);
    }
    columns[point] = firstColumn + cosine * east - sine * north;
    rows[point] = firstRow + sine * east + cosine * north;
  }

  const leaves = new Int32Array(count);
  count = numberCells(columns, rows, count, leaves, 0);
  const levelStarts = [0, count];
  const parentsByLevel: Int32Array[] = [];
  for (let level = 1; level < LEVELS; level++) {
    for (let cell = 0; cell < count; cell++) {
      columns[cell] = (columns[cell] / BRANCHING) | 0;
      rows[cell] = (rows[cell] / BRANCHING) | 0;
    }
    parentsByLevel.push(new Int32Array(count));
    count = numberCells(columns, rows, count, parentsByLevel[level - 1], levelStarts[level]);
    levelStarts.push(levelStarts[level] + count);
  }
  const parents = new Int32Array(levelStarts[LEVELS]).fill(levelStarts[LEVELS], levelStarts[LEVELS - 1]);
  for (const [level, ofLevel] of parentsByLevel.entries()) parents.set(ofLevel, levelStarts[level]);
  return { leaves, parents, levelStarts };
}

/** One of an endless series, in staggered pairs. It lies the same way over any points. */
export function gridOfSeries(points: Points, seed: number, turn: number): NestedGrid {
  return nestedGrid(points, seededRandom(seed, FIRST_STREAM + (turn >> 1)), turn % 2 === 1);
}

/** The cell of a level that holds a point. */
export function cellAt({ leaves, parents }: NestedGrid, point: number, level: number): number {
  let cell = leaves[point];
  for (let below = 0; below < level; below++) cell = parents[cell];
  return cell;
}

/** For each cell, the sum of `values` over its points. Points past the end of `values` count as 0. */
export function cellSums({ leaves, parents }: NestedGrid, values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(parents.length + 1);
  for (let point = 0; point < values.length; point++) sums[leaves[point]] += values[point];
  for (let cell = 0; cell < parents.length; cell++) sums[parents[cell]] += sums[cell];
  return sums;
}
