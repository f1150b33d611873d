import type { Covariance } from "./covariance";
import { GAL_PER_G, lnSurface } from "./ground-motion";
import type { Station } from "./shock";
import { DEFAULT_VS30, isPlausibleVs30 } from "./site-vs30";
import { unitVector, type Vector } from "./sphere";

export interface Expectation {
  /** NaN if the source is unknown. */
  rjbKm: number;
  lnRock: number;
  /** What not knowing the fault's outline adds to the variance of `lnRock`. */
  sourceVariance: number;
}

/** The shaking to expect before the stations' own departures from it are kriged. */
export interface Trend {
  at(site: Vector): Expectation;
  covariance: Covariance;
  notes: string[];
}

export function lnReading(station: Station): number {
  return Math.log(station.pgaGal / GAL_PER_G);
}

export function residualOf(station: Station, lnRock: number): number {
  return lnReading(station) - lnSurface(lnRock, isPlausibleVs30(station.vs30) ? station.vs30 : DEFAULT_VS30);
}

export function residualsFrom(trend: Trend, stations: Station[]): Float64Array {
  return Float64Array.from(stations, (station) =>
    residualOf(station, trend.at(unitVector(station.lon, station.lat)).lnRock),
  );
}
