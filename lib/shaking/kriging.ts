import { cholesky, logDeterminant, solveLower, solveLowerTransposed } from "@/lib/numerics/cholesky";
import { addScaled, dot } from "@/lib/numerics/vectors";
import { type Covariance, covarianceWith, withinMatrix, withinVariance } from "./covariance";
import type { Vector } from "./sphere";

/** Residuals as an event term plus the stations' weighted covariances. */
export interface KrigingFit {
  eventTerm: number;
  weights: Float64Array;
}

/** The Gaussian model of the residuals at some stations (Engler and others 2022, for one intensity measure). */
export class Kriging {
  readonly size: number;
  readonly matrix: Float64Array;
  /** What the stations leave of the between-event variance. */
  readonly eventVariance: number;
  private readonly lower: Float64Array;
  private readonly whitenedOnes: Float64Array;
  private readonly scratch: Float64Array;

  /** `stations` holds unit vectors. */
  constructor(
    readonly covariance: Covariance,
    readonly stations: Float64Array,
  ) {
    this.size = stations.length / 3;
    this.matrix = withinMatrix(covariance, stations);
    this.lower = cholesky(this.matrix, this.size);
    this.whitenedOnes = solveLower(this.lower, new Float64Array(this.size).fill(1));
    this.eventVariance = 1 / (1 / covariance.between + dot(this.whitenedOnes, this.whitenedOnes));
    this.scratch = new Float64Array(this.size);
  }

  subset(indexes: ArrayLike<number>): Kriging {
    return new Kriging(this.covariance, pickVectors(this.stations, indexes));
  }

  fit(residuals: Float64Array): KrigingFit {
    const whitened = solveLower(this.lower, residuals.slice());
    const eventTerm = this.eventVariance * dot(this.whitenedOnes, whitened);
    addScaled(whitened, -eventTerm, this.whitenedOnes);
    return { eventTerm, weights: solveLowerTransposed(this.lower, whitened) };
  }

  /** Up to a constant that depends on the number of stations alone. */
  logLikelihood(residuals: Float64Array): number {
    const whitened = solveLower(this.lower, residuals.slice());
    const misfit = dot(whitened, whitened) - this.eventVariance * dot(this.whitenedOnes, whitened) ** 2;
    const volume = logDeterminant(this.lower, this.size) + Math.log(this.covariance.between / this.eventVariance);
    return -(misfit + volume) / 2;
  }

  meanAt(site: Vector, { eventTerm, weights }: KrigingFit): number {
    return eventTerm + dot(this.covariancesWith(site), weights);
  }

  /** A subset of a network may be given the whole network's `eventVariance`. */
  varianceAt(site: Vector, eventVariance = this.eventVariance): number {
    const whitened = solveLower(this.lower, this.covariancesWith(site));
    const within = Math.max(0, withinVariance(this.covariance) - dot(whitened, whitened));
    return within + eventVariance * (1 - dot(whitened, this.whitenedOnes)) ** 2;
  }

  /** The next call overwrites the result. */
  covariancesWith(site: Vector): Float64Array {
    const { scratch, covariance, stations } = this;
    for (let index = 0; index < scratch.length; index++) {
      scratch[index] = covarianceWith(covariance, stations, index, site);
    }
    return scratch;
  }
}

export function pickVectors(vectors: Float64Array, indexes: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(3 * indexes.length);
  for (let at = 0; at < picked.length; at++) picked[at] = vectors[3 * indexes[Math.floor(at / 3)] + (at % 3)];
  return picked;
}
