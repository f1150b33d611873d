import { residualCovariance } from "./covariance";
import { byMechanism, type GroundMotion } from "./ground-motion";
import { Kriging } from "./kriging";
import type { Origin, Station } from "./shock";
import { dot } from "./space-vectors";
import { EARTH_RADIUS_KM, positionsOf, RADIANS_PER_DEGREE, unitVector, unitVectors, type Vector } from "./sphere";
import { type Expectation, residualOf, type Trend } from "./trend";

const STRIKE_COUNT = 36;
/** Where along the fault the epicentre lies. */
const EPICENTRE_SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];
/** Three equally likely lengths, with the scatter of Wells and Coppersmith: 0.16 in log10. */
const LENGTH_FACTORS = [0.64, 1, 1.57];
/** Real faults bend and branch, so the stations' vote among straight ones counts for half. */
const TEMPERING = 0.5;
/** What straight faults miss of a very long one, in ln PGA. Half of it applies at a length of 100 km. */
const SHAPE_SIGMA = 0.45;
/** From here up the fault is tens of kilometres long, and not knowing it matters. */
const LARGE_MAGNITUDE = 6.5;

// The average over faults is kept on a polar lattice around the epicentre.
const BEARING_COUNT = 144;
const RING_SCALE_KM = 5;
const RING_STEP = 0.06;

/** A rectangle at the surface, in kilometres from the epicentre. */
interface Fault {
  strikeRad: number;
  east: number;
  north: number;
  centreKm: number;
  halfLengthKm: number;
  halfWidthKm: number;
  weight: number;
}

/** Wells and Coppersmith (1994), subsurface length for all mechanisms. */
function faultLengthKm(magnitude: number): number {
  return 10 ** (-2.44 + 0.59 * magnitude);
}

function candidateFaults({ magnitude, rakeDeg }: Origin): Fault[] {
  const dipDeg = rakeDeg === null ? 65 : 90 - byMechanism(rakeDeg, 40, 50);
  const halfWidthKm = (10 ** (-1.01 + 0.32 * magnitude) * Math.cos(dipDeg * RADIANS_PER_DEGREE)) / 2;
  return Array.from({ length: STRIKE_COUNT }, (_, step) => (step * Math.PI) / STRIKE_COUNT).flatMap((strikeRad) =>
    LENGTH_FACTORS.flatMap((factor) =>
      EPICENTRE_SHARES.map((share) => {
        const lengthKm = factor * faultLengthKm(magnitude);
        const direction = { strikeRad, east: Math.sin(strikeRad), north: Math.cos(strikeRad) };
        return { ...direction, centreKm: (0.5 - share) * lengthKm, halfLengthKm: lengthKm / 2, halfWidthKm, weight: 1 };
      }),
    ),
  );
}

function distanceKm(fault: Fault, eastKm: number, northKm: number): number {
  const along = Math.max(
    0,
    Math.abs(eastKm * fault.east + northKm * fault.north - fault.centreKm) - fault.halfLengthKm,
  );
  const across = Math.max(0, Math.abs(eastKm * fault.north - northKm * fault.east) - fault.halfWidthKm);
  return Math.sqrt(along * along + across * across);
}

function polarAround({ lon, lat }: Origin): (site: Vector) => { km: number; bearingRad: number } {
  const [up, east, north] = [unitVector(lon, lat), unitVector(lon + 90, 0), unitVector(lon, lat + 90)];
  return (site) => ({
    km: EARTH_RADIUS_KM * Math.acos(Math.max(-1, Math.min(1, dot(site, up)))),
    bearingRad: Math.atan2(dot(site, east), dot(site, north)),
  });
}

/** Weights sum to 1. Faults that the stations rule out are dropped. */
function weighFaults(origin: Origin, motion: GroundMotion, stations: Station[], kriging: Kriging): Fault[] {
  const polar = polarAround(origin);
  const places = stations
    .map(({ lon, lat }) => polar(unitVector(lon, lat)))
    .map(({ km, bearingRad }) => [km * Math.sin(bearingRad), km * Math.cos(bearingRad)]);
  const faults = candidateFaults(origin);
  const residuals = new Float64Array(stations.length);
  const scores = faults.map((fault) => {
    stations.forEach((station, at) => {
      residuals[at] = residualOf(station, motion.lnRock(distanceKm(fault, places[at][0], places[at][1])));
    });
    return TEMPERING * kriging.logLikelihood(residuals);
  });
  const best = Math.max(...scores);
  const kept = faults
    .map((fault, at) => ({ ...fault, weight: Math.exp(scores[at] - best) }))
    .filter(({ weight }) => weight > 1e-3);
  const total = kept.reduce((sum, { weight }) => sum + weight, 0);
  return kept.map((fault) => ({ ...fault, weight: fault.weight / total }));
}

function averageOver(faults: Fault[], motion: GroundMotion, ring: number, spoke: number): Expectation {
  const km = RING_SCALE_KM * Math.expm1(ring * RING_STEP);
  const bearingRad = (2 * Math.PI * spoke) / BEARING_COUNT;
  const [eastKm, northKm] = [km * Math.sin(bearingRad), km * Math.cos(bearingRad)];
  const sums = { rjbKm: 0, lnRock: 0, squares: 0 };
  for (const fault of faults) {
    const rjbKm = distanceKm(fault, eastKm, northKm);
    const lnRock = motion.lnRock(rjbKm);
    sums.rjbKm += fault.weight * rjbKm;
    sums.lnRock += fault.weight * lnRock;
    sums.squares += fault.weight * lnRock * lnRock;
  }
  return { rjbKm: sums.rjbKm, lnRock: sums.lnRock, sourceVariance: Math.max(0, sums.squares - sums.lnRock ** 2) };
}

function describe({ magnitude }: Origin, faults: Fault[]): string[] {
  if (magnitude < LARGE_MAGNITUDE) return [];
  // A strike has no head or tail, so its mean is taken on doubled angles.
  const sine = faults.reduce((sum, { weight, strikeRad }) => sum + weight * Math.sin(2 * strikeRad), 0);
  const cosine = faults.reduce((sum, { weight, strikeRad }) => sum + weight * Math.cos(2 * strikeRad), 0);
  const strikeDeg = (5 * Math.round(Math.atan2(sine, cosine) / RADIANS_PER_DEGREE / 10) + 180) % 180;
  const lengthKm = 10 * Math.round(faultLengthKm(magnitude) / 10);
  const direction =
    Math.hypot(sine, cosine) > 0.8
      ? `The stations suggest that it runs about ${strikeDeg}° clockwise from north.`
      : "Its direction is unknown.";
  return [
    `Only the epicentre is known, and a magnitude ${magnitude} earthquake breaks roughly ${lengthKm} km of fault, ` +
      `so the shaking has wider uncertainty. ${direction} Add the rupture when it is published.`,
  ];
}

/** For an epicentre with no outline: the average over straight faults through it, weighted by how they fit the stations. */
export function possibleFaultsTrend(origin: Origin, motion: GroundMotion, stations: Station[], exact: boolean): Trend {
  const lengthKm = faultLengthKm(origin.magnitude);
  const withinSigma = Math.hypot(motion.withinSigma, (SHAPE_SIGMA * lengthKm) / (lengthKm + 100));
  const kriging = new Kriging(
    residualCovariance(motion.betweenSigma, withinSigma, false),
    unitVectors(positionsOf(stations)),
  );
  const faults = weighFaults(origin, motion, stations, kriging);
  const polar = polarAround(origin);
  const lattice = new Map<number, Expectation>();

  function at(site: Vector): Expectation {
    const { km, bearingRad } = polar(site);
    const ring = Math.log1p(km / RING_SCALE_KM) / RING_STEP;
    const spoke = (bearingRad / (2 * Math.PI) + 1) * BEARING_COUNT;
    const blend = { rjbKm: 0, lnRock: 0, sourceVariance: 0 };
    for (let corner = 0; corner < 4; corner++) {
      const nodeRing = Math.floor(ring) + (corner >> 1);
      const nodeSpoke = Math.floor(spoke) + (corner & 1);
      const key = nodeRing * BEARING_COUNT + (nodeSpoke % BEARING_COUNT);
      const node = lattice.get(key) ?? averageOver(faults, motion, nodeRing, nodeSpoke % BEARING_COUNT);
      lattice.set(key, node);
      const share = (1 - Math.abs(ring - nodeRing)) * (1 - Math.abs(spoke - nodeSpoke));
      blend.rjbKm += share * node.rjbKm;
      blend.lnRock += share * node.lnRock;
      blend.sourceVariance += share * node.sourceVariance;
    }
    return blend;
  }
  return {
    at,
    covariance: residualCovariance(motion.betweenSigma, withinSigma, exact),
    notes: describe(origin, faults),
  };
}
