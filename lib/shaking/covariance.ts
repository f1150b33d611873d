import { arcKm, squaredChord, type Vector } from "./sphere";

/** Jayaram and Baker (2009), for PGA where soils are clustered. */
export const LOCAL_RANGE_KM = 40.7;
const REGIONAL_RANGE_KM = 250;
/** Chosen by leaving out one station at a time: see docs/shaking.md. */
const SHARES = { nugget: 0.3, local: 0.25, regional: 0.45 };
/** Keeps two exact stations at one position solvable. */
const JITTER = 1e-6;

/** The variances of the parts of ln PGA that a ground-motion model misses. */
export interface Covariance {
  /** Shared by the whole earthquake. */
  between: number;
  /** Shared along a path or a stretch of fault. */
  regional: number;
  regionalRangeKm: number;
  /** Shared within a town or a basin. */
  local: number;
  /** A site's own, shared with no neighbour. */
  nugget: number;
}

/** With `exact`, this is the textbook model: one range, and every reading true of the ground around it. */
export function residualCovariance(betweenSigma: number, withinSigma: number, exact: boolean): Covariance {
  const within = withinSigma ** 2;
  return {
    between: betweenSigma ** 2,
    regional: exact ? 0 : SHARES.regional * within,
    regionalRangeKm: REGIONAL_RANGE_KM,
    local: exact ? within : SHARES.local * within,
    nugget: exact ? JITTER : SHARES.nugget * within,
  };
}

export function withinVariance({ regional, local, nugget }: Covariance): number {
  return regional + local + nugget;
}

/** The within-event covariance of a site and one of the stations' unit vectors. */
export function covarianceWith(covariance: Covariance, stations: Float64Array, index: number, site: Vector): number {
  const km = arcKm(squaredChord(stations, index, site));
  const local = covariance.local * Math.exp((-3 / LOCAL_RANGE_KM) * km);
  return covariance.regional ? local + covariance.regional * Math.exp((-3 * km) / covariance.regionalRangeKm) : local;
}

export function withinMatrix(covariance: Covariance, stations: Float64Array): Float64Array {
  const size = stations.length / 3;
  const matrix = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const site: Vector = [stations[3 * row], stations[3 * row + 1], stations[3 * row + 2]];
    for (let column = 0; column < row; column++) {
      const shared = covarianceWith(covariance, stations, column, site);
      matrix[row * size + column] = shared;
      matrix[column * size + row] = shared;
    }
    matrix[row * size + row] = withinVariance(covariance);
  }
  return matrix;
}
