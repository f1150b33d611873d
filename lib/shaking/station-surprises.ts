import { median } from "@/lib/numerics/median";
import { type Covariance, residualCovariance, withinVariance } from "./covariance";
import { groundMotion } from "./ground-motion";
import { Kriging, pickVectors } from "./kriging";
import { nearestPoints } from "./nearest-stations";
import type { Rupture, Station } from "./shock";
import { centralStations, sourceTrend } from "./source-trend";
import { positionsOf, unitVector, unitVectors } from "./sphere";
import { residualOf, residualsFrom } from "./trend";

const WITNESS_COUNT = 16;
/** No earthquake departs from the models by more than this in ln PGA, about four between-event sigmas. */
const LARGEST_EVENT_TERM = 1.5;
const TRIAL_MAGNITUDES = [4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8];

/** How far each station reads from what the source alone predicts, with the typical departure taken out. */
export interface Departures {
  residuals: Float64Array;
  covariance: Covariance;
  /** False if there is no source, and the residuals are only departures from the typical reading. */
  fromSource: boolean;
}

/** A reading beside what the source and the trusted stations around it predict. */
export interface Surprise {
  lnRatio: number;
  sigmas: number;
  /** The same against the source alone, or null if it is unknown. */
  sourceSigmas: number | null;
  witnesses: Station[];
}

/** A table that lists distances to the rupture can be checked without it, at whichever magnitude fits best. */
function departuresByListedDistance(stations: Station[]): Departures {
  const { residuals, motion } = TRIAL_MAGNITUDES.map((magnitude) => {
    const motion = groundMotion("blend", magnitude, null);
    const residuals = Float64Array.from(stations, (station) => residualOf(station, motion.lnRock(station.rjbKm ?? 0)));
    return { residuals, motion, misfit: median(residuals.map(Math.abs)) };
  }).reduce((a, b) => (b.misfit < a.misfit ? b : a));
  return {
    residuals,
    covariance: residualCovariance(motion.betweenSigma, motion.withinSigma, false),
    fromSource: true,
  };
}

/** Only the `trusted` stations, of which there must be one if there is no rupture, help to place the source. */
export function departuresOf(stations: Station[], trusted: Station[], rupture: Rupture | null): Departures {
  if (!rupture && stations.every(({ rjbKm }) => rjbKm !== null)) return centred(departuresByListedDistance(stations));
  const trend = sourceTrend(rupture, centralStations(trusted), "blend", false);
  return centred({
    residuals: residualsFrom(trend, stations),
    covariance: trend.covariance,
    fromSource: rupture !== null,
  });
}

function centred({ residuals, ...rest }: Departures): Departures {
  // The added zero is the models' own vote, so that a lone station is not compared with itself.
  const typical = Math.max(-LARGEST_EVENT_TERM, Math.min(LARGEST_EVENT_TERM, median([0, ...residuals])));
  return { residuals: residuals.map((residual) => residual - typical), ...rest };
}

/** Kriges each station from its nearest trusted neighbours, itself left out. */
export function surprisesOf(
  stations: Station[],
  trusted: Set<Station>,
  departures: Departures,
): Map<Station, Surprise> {
  const positions = positionsOf(stations);
  const vectors = unitVectors(positions);
  const withinSigma = Math.sqrt(withinVariance(departures.covariance));
  const rows = [...stations.keys()].filter((row) => trusted.has(stations[row]));
  const { count, indexes } = nearestPoints(positions, positionsOf(rows.map((row) => stations[row])), WITNESS_COUNT + 1);
  return new Map(
    stations.map((station, row) => {
      const others = Array.from(indexes.subarray(row * count, (row + 1) * count), (at) => rows[at]).filter(
        (other) => other !== row,
      );
      const kriging = new Kriging(departures.covariance, pickVectors(vectors, others));
      const site = unitVector(station.lon, station.lat);
      const fit = kriging.fit(Float64Array.from(others, (other) => departures.residuals[other]));
      const lnRatio = departures.residuals[row] - kriging.meanAt(site, fit);
      const sigmas = lnRatio / Math.sqrt(kriging.varianceAt(site));
      const sourceSigmas = departures.fromSource ? departures.residuals[row] / withinSigma : null;
      return [station, { lnRatio, sigmas, sourceSigmas, witnesses: others.map((other) => stations[other]) }];
    }),
  );
}
