import type { Positions } from "@/lib/damage/buildings";
import { chordRadius, quadrantOf, quarter, type Square, WORLD } from "./quadtree";
import {
  arcKm,
  haversineKm,
  type Place,
  positionsOf,
  squaredChord,
  unitVector,
  unitVectors,
  type Vector,
  wrapLongitude,
} from "./sphere";

export const NEAREST_STATION_COUNT = 6;

/** `count` neighbours for each position, nearest first. Of two at one distance, the earlier in the list comes first. */
export interface Nearest {
  count: number;
  indexes: Uint32Array;
  distancesKm: Float64Array;
}

/** Chords that differ by less than this (6 micrometres) may be ordered either way by rounding. */
const TIED_CHORD = 1e-12;
const SMALLEST_HALF_DEG = 1e-5;

/** A square with every point that can be among the nearest to some position in it. */
interface Cell {
  square: Square;
  candidates: number[];
  /** How many more needless candidates it may look at before splitting is cheaper. */
  patience: number;
  children: (Cell | undefined)[] | null;
}

/** A quadtree that grows where it is asked, so that a crowded city ends with little more than `count` candidates. */
class NearestSearch {
  private readonly vectors: Float64Array;
  private readonly root: Cell;
  /** The best so far, with one spare place to see whether the last of them is tied. */
  readonly best: Uint32Array;
  readonly squaredChords: Float64Array;

  constructor(
    private readonly points: Positions,
    private readonly count: number,
  ) {
    this.vectors = unitVectors(points);
    this.best = new Uint32Array(count + 1);
    this.squaredChords = new Float64Array(count + 1);
    this.root = this.cell(WORLD, Array.from(points.lon.keys()));
  }

  find(lon: number, lat: number): void {
    const { candidates } = this.cellAt(wrapLongitude(lon), lat);
    const position = unitVector(lon, lat);
    this.rank(candidates, position);
    if (this.hasDoubtfulTie(Math.min(candidates.length, this.count + 1))) {
      this.rankByHaversine(this.within(candidates, position, 0), lon, lat);
    }
  }

  private cell(square: Square, candidates: number[]): Cell {
    return { square, candidates, patience: 200 + 2 * candidates.length, children: null };
  }

  private cellAt(lon: number, lat: number): Cell {
    let cell = this.root;
    while (cell.children) {
      const quadrant = quadrantOf(cell.square, lon, lat);
      cell.children[quadrant] ??= this.narrow(cell.candidates, quarter(cell.square, quadrant));
      cell = cell.children[quadrant];
    }
    cell.patience -= cell.candidates.length - this.count;
    if (cell.patience < 0 && cell.square.halfDeg > SMALLEST_HALF_DEG) cell.children = new Array(4);
    return cell;
  }

  private narrow(candidates: number[], square: Square): Cell {
    const centre = unitVector(square.lon, square.lat);
    this.rank(candidates, centre);
    // By the triangle inequality, nothing further than this can overtake the centre's own nearest.
    const kept = this.within(candidates, centre, 2 * chordRadius(square));
    // Nearly sorted lists leave `rank` little to move.
    if (kept.length < 64) {
      kept.sort((a, b) => squaredChord(this.vectors, a, centre) - squaredChord(this.vectors, b, centre) || a - b);
    }
    return this.cell(square, kept);
  }

  /** The candidates no more than `margin` beyond the last of the nearest, as just ranked. */
  private within(candidates: number[], position: Vector, margin: number): number[] {
    const reach = Math.sqrt(this.squaredChords[this.count - 1]) + margin + TIED_CHORD;
    return candidates.filter((point) => squaredChord(this.vectors, point, position) <= reach * reach);
  }

  private rank(candidates: number[], position: Vector): void {
    const { best, squaredChords, vectors, count } = this;
    for (let seen = 0; seen < candidates.length; seen++) {
      const point = candidates[seen];
      const squared = squaredChord(vectors, point, position);
      if (seen > count && squared >= squaredChords[count]) continue;
      let place = Math.min(seen, count);
      for (; place > 0 && squaredChords[place - 1] > squared; place--) {
        squaredChords[place] = squaredChords[place - 1];
        best[place] = best[place - 1];
      }
      squaredChords[place] = squared;
      best[place] = point;
    }
  }

  /** Two instruments at one position are common, and stay in list order with no second look. */
  private hasDoubtfulTie(ranked: number): boolean {
    const { best, squaredChords, points } = this;
    for (let place = 1; place < ranked; place++) {
      const gap = squaredChords[place] - squaredChords[place - 1];
      if (gap * gap > TIED_CHORD ** 2 * (squaredChords[place] + TIED_CHORD ** 2)) continue;
      const a = best[place - 1];
      const b = best[place];
      if (place === this.count || points.lon[a] !== points.lon[b] || points.lat[a] !== points.lat[b]) return true;
    }
    return false;
  }

  private rankByHaversine(candidates: number[], lon: number, lat: number): void {
    const ranked = candidates
      .map((point) => ({ point, km: haversineKm(lon, lat, this.points.lon[point], this.points.lat[point]) }))
      .sort((a, b) => a.km - b.km || a.point - b.point);
    for (let place = 0; place < this.count; place++) this.best[place] = ranked[place].point;
  }
}

/** The `wanted` nearest of `points` to each position, or all of them if there are fewer. */
export function nearestPoints(positions: Positions, points: Positions, wanted: number): Nearest {
  const count = Math.min(wanted, points.lon.length);
  const rowCount = count ? positions.lon.length : 0;
  const indexes = new Uint32Array(rowCount * count);
  const distancesKm = new Float64Array(rowCount * count);
  const search = new NearestSearch(points, count);
  for (let row = 0; row < rowCount; row++) {
    search.find(positions.lon[row], positions.lat[row]);
    for (let place = 0; place < count; place++) {
      indexes[row * count + place] = search.best[place];
      distancesKm[row * count + place] = arcKm(search.squaredChords[place]);
    }
  }
  return { count, indexes, distancesKm };
}

/** The six nearest stations by haversine distance, or all of them if there are fewer. */
export function nearestStations(positions: Positions, stations: readonly Place[]): Nearest {
  return nearestPoints(positions, positionsOf(stations), NEAREST_STATION_COUNT);
}
