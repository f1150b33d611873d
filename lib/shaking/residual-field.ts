import { addScaled } from "@/lib/numerics/vectors";
import { covarianceWith, LOCAL_RANGE_KM } from "./covariance";
import type { Kriging, KrigingFit } from "./kriging";
import { chordRadius, quadrantOf, quarter, type Square, WORLD } from "./quadtree";
import { arcKm, EARTH_RADIUS_KM, squaredChord, unitVector, type Vector, wrapLongitude } from "./sphere";

/** A parabola follows the covariance to about 0.002 across a tile of this radius. */
const SMOOTH_RADIUS_KM = LOCAL_RANGE_KM / 5.5;
const SMALLEST_RADIUS_KM = 0.05;
const LARGEST_HALF_DEG = 1;
/** In tile radii. Stations pass gradually from exact to interpolated, because a close pair's large weights must cancel. */
const EXACT_WITHIN = 2.5;
const INTERPOLATED_BEYOND = 3.5;
const MOST_NEAR_STATIONS = 14;
const MOST_EXTRA_STATIONS = 16;
/** A station that would lower the variance by less than this is not worth its time. */
const NEGLIGIBLE_VARIANCE = 1e-4;

interface Branch {
  square: Square;
  children: (Branch | Tile | undefined)[];
}

/** A small square in which only the near stations need an exact look. */
export class Tile {
  private readonly nearWeights: number[];
  /** What all other stations add, at three rows of three points. */
  private readonly far = new Float64Array(9);
  private informants: Kriging | null = null;

  constructor(
    private readonly square: Square,
    private readonly kriging: Kriging,
    fit: KrigingFit,
    private readonly near: number[],
    exactShares: number[],
  ) {
    this.nearWeights = near.map((station, at) => fit.weights[station] * exactShares[at]);
    for (let node = 0; node < 9; node++) {
      const lon = square.lon + ((node % 3) - 1) * square.halfDeg;
      const site = unitVector(lon, square.lat + (Math.floor(node / 3) - 1) * square.halfDeg);
      this.far[node] = kriging.meanAt(site, fit) - this.nearSum(site);
    }
  }

  meanAt(lon: number, lat: number, site: Vector): number {
    const { far, square } = this;
    const x = (wrapLongitude(lon) - square.lon) / square.halfDeg;
    const south = parabola(far[0], far[1], far[2], x);
    const middle = parabola(far[3], far[4], far[5], x);
    const north = parabola(far[6], far[7], far[8], x);
    return parabola(south, middle, north, (lat - square.lat) / square.halfDeg) + this.nearSum(site);
  }

  varianceAt(site: Vector): number {
    this.informants ??= this.kriging.subset(this.mostInformative());
    return this.informants.varianceAt(site, this.kriging.eventVariance);
  }

  private nearSum(site: Vector): number {
    const { covariance, stations } = this.kriging;
    let sum = 0;
    for (let at = 0; at < this.near.length; at++) {
      sum += this.nearWeights[at] * covarianceWith(covariance, stations, this.near[at], site);
    }
    return sum;
  }

  /** The near stations, then those that say most about the centre given the ones before: a pivoted Cholesky. */
  private mostInformative(): number[] {
    const { matrix, size } = this.kriging;
    const withCentre = this.kriging.covariancesWith(unitVector(this.square.lon, this.square.lat));
    const unexplained = new Float64Array(size).fill(matrix[0]);
    const columns: Float64Array[] = [];
    const chosen: number[] = [];
    while (chosen.length < this.near.length + MOST_EXTRA_STATIONS) {
      const next = this.near[chosen.length] ?? mostTelling(withCentre, unexplained);
      if (next < 0) break;
      const column = matrix.slice(next * size, (next + 1) * size);
      for (const earlier of columns) addScaled(column, -earlier[next], earlier);
      const scale = 1 / Math.sqrt(unexplained[next]);
      for (let station = 0; station < size; station++) {
        column[station] *= scale;
        unexplained[station] -= column[station] ** 2;
      }
      addScaled(withCentre, -withCentre[next] * scale, column);
      unexplained[next] = Infinity;
      columns.push(column);
      chosen.push(next);
    }
    return chosen;
  }
}

function parabola(before: number, middle: number, after: number, x: number): number {
  return middle + 0.5 * x * (after - before + x * (after + before - 2 * middle));
}

function mostTelling(withCentre: Float64Array, unexplained: Float64Array): number {
  let best = -1;
  let bestGain = NEGLIGIBLE_VARIANCE;
  for (let station = 0; station < withCentre.length; station++) {
    const gain = withCentre[station] ** 2 / unexplained[station];
    if (gain <= bestGain) continue;
    best = station;
    bestGain = gain;
  }
  return best;
}

/**
 * Kriging at a cost per site that does not grow with the network. Tiles are fixed on the globe and built when first
 * needed, so a site's result never depends on which other sites are asked for.
 */
export class ResidualField {
  private readonly root: Branch = { square: WORLD, children: [] };
  private readonly fit: KrigingFit;

  constructor(
    private readonly kriging: Kriging,
    residuals: Float64Array,
  ) {
    this.fit = kriging.fit(residuals);
  }

  tileAt(lon: number, lat: number): Tile {
    const wrappedLon = wrapLongitude(lon);
    let node: Branch | Tile = this.root;
    while (!(node instanceof Tile)) {
      const quadrant = quadrantOf(node.square, wrappedLon, lat);
      node.children[quadrant] ??= this.grow(quarter(node.square, quadrant));
      node = node.children[quadrant];
    }
    return node;
  }

  private grow(square: Square): Branch | Tile {
    const radiusKm = chordRadius(square) * EARTH_RADIUS_KM;
    const centre = unitVector(square.lon, square.lat);
    const near: number[] = [];
    const exactShares: number[] = [];
    for (let station = 0; station < this.kriging.size; station++) {
      const radii = arcKm(squaredChord(this.kriging.stations, station, centre)) / radiusKm;
      if (radii >= INTERPOLATED_BEYOND) continue;
      near.push(station);
      exactShares.push(Math.min(1, (INTERPOLATED_BEYOND - radii) / (INTERPOLATED_BEYOND - EXACT_WITHIN)));
    }
    const mostNear = radiusKm > SMOOTH_RADIUS_KM ? 0 : MOST_NEAR_STATIONS;
    const splits = square.halfDeg > LARGEST_HALF_DEG || (near.length > mostNear && radiusKm > SMALLEST_RADIUS_KM);
    return splits ? { square, children: [] } : new Tile(square, this.kriging, this.fit, near, exactShares);
  }
}
