import { median } from "@/lib/numerics/median";
import { withinVariance } from "./covariance";
import { GAL_PER_G } from "./ground-motion";
import { nearestPoints } from "./nearest-stations";
import type { Rupture, Shock, Station } from "./shock";
import { stationKey } from "./site-vs30";
import { haversineKm, positionsOf } from "./sphere";
import { type Departures, departuresOf, type Surprise, surprisesOf } from "./station-surprises";
import { validateShock } from "./validate-shock";

export interface StationFlag {
  /** The station's place in the shock's list. */
  index: number;
  code: string;
  kind: "dead" | "cut-short" | "implausible";
  reason: string;
  /** The analyst keeps the station all the same. */
  restored: boolean;
}

type Fault = Pick<StationFlag, "kind" | "reason">;

/** No instrument has recorded as much horizontally. */
const IMPOSSIBLE_GAL = 4 * GAL_PER_G;
/** Sound horizontal components seldom differ by a factor of 3. */
const DEAD_CHANNEL_RATIO = 10;
/** Readings this many times too low are set aside at first, so that a group of dead stations cannot vouch for itself. */
const DEAD_RATIO = 20;
/** About what a quiet day gives an accelerometer in a town. */
const NOISE_GAL = 1;
const DAMAGING_GAL = 100;
const SHORT_SHARE = 0.6;
/** A short record is already in doubt, so less is needed to drop it. Dropping a true high reading is the worst error. */
const LIMIT_SIGMAS = { ordinary: -2, quiet: -3, short: -2.5, low: -4, high: 4.5 };
const CONFIRMING = { km: 30, share: 1 / 4 };
/** The median of a normal variable's absolute value. */
const MEDIAN_SIGMAS = 0.6745;

function gal(value: number): string {
  return `${Number(value.toPrecision(2))} gal`;
}

function faultOfRecord({ pgaGal, pgaNsGal, pgaEwGal }: Station): Fault | null {
  if (!(pgaGal > 0)) return { kind: "dead", reason: "It recorded no motion." };
  if (pgaGal > IMPOSSIBLE_GAL) {
    return {
      kind: "implausible",
      reason: `It reads ${gal(pgaGal)}, more than any earthquake on record. Check its unit.`,
    };
  }
  if (pgaNsGal === null || pgaEwGal === null) return null;
  const [weak, strong] = [Math.abs(pgaNsGal), Math.abs(pgaEwGal)].sort((a, b) => a - b);
  if (strong <= DEAD_CHANNEL_RATIO * weak) return null;
  return {
    kind: "dead",
    reason: `One horizontal sensor reads ${gal(weak)} and the other ${gal(strong)}: one has failed.`,
  };
}

/** Stations far below the third strongest of the eight around them. */
function outshone(stations: Station[]): Station[] {
  const positions = positionsOf(stations);
  const { count, indexes } = nearestPoints(positions, positions, 9);
  return stations.filter((station, row) => {
    const around = indexes.subarray(row * count, (row + 1) * count);
    const farStronger = around.filter((other) => stations[other].pgaGal > DEAD_RATIO * station.pgaGal);
    return farStronger.length >= Math.min(3, count / 2);
  });
}

/** Stations far below what the source predicts. Far away the models are less sure, and so only a gross gap counts. */
function tooQuiet(stations: Station[], { residuals, covariance }: Departures): Station[] {
  const nearLimit = LIMIT_SIGMAS.quiet * Math.sqrt(withinVariance(covariance));
  return stations.filter(({ pgaGal }, row) => {
    const isNear = pgaGal / Math.exp(residuals[row]) > DAMAGING_GAL;
    return residuals[row] < (isNear ? nearLimit : -Math.log(DEAD_RATIO));
  });
}

/** With no source, a lone high reading may be the only one near the fault, and nothing speaks against it. */
function mayReadHigh(station: Station, { witnesses }: Surprise, rupture: Rupture | null): boolean {
  const near = witnesses.filter(({ lon, lat }) => haversineKm(station.lon, station.lat, lon, lat) <= CONFIRMING.km);
  return near.some(({ pgaGal }) => pgaGal >= CONFIRMING.share * station.pgaGal) || (!rupture && near.length === 0);
}

function explain(station: Station, { lnRatio }: Surprise, usualDurationS: number | null): Fault {
  const reads = `reads ${gal(station.pgaGal)} where about ${gal(station.pgaGal / Math.exp(lnRatio))} is expected`;
  if (lnRatio > 0) return { kind: "implausible", reason: `It ${reads}, and no station nearby confirms it.` };
  if (lnRatio < -Math.log(DEAD_RATIO) && station.pgaGal < NOISE_GAL) {
    return { kind: "dead", reason: `It ${reads}: the instrument seems to have failed.` };
  }
  if (usualDurationS === null)
    return { kind: "implausible", reason: `It ${reads}, too little for its ground to explain.` };
  const lengths = `after ${Math.round(station.durationS ?? 0)} s, while most last ${Math.round(usualDurationS)} s`;
  return { kind: "cut-short", reason: `Its record stops ${lengths}, and it ${reads}: it seems to miss the peak.` };
}

function faultsByComparison(stations: Station[], rupture: Rupture | null): Map<Station, Fault> {
  const faults = new Map<Station, Fault>();
  const usualDurationS = median(stations.map(({ durationS }) => durationS).filter((seconds) => seconds !== null));
  const isShort = ({ durationS }: Station): boolean => durationS !== null && durationS < SHORT_SHARE * usualDurationS;
  const doubted = new Set([...outshone(stations), ...stations.filter(isShort)]);
  const trusted = new Set(stations.filter((station) => !doubted.has(station)));
  if (!rupture && trusted.size === 0) return faults;
  const departures = departuresOf(stations, [...trusted], rupture);
  for (const station of tooQuiet(stations, departures)) trusted.delete(station);

  // A cut or failed record can only read too low, so one that reads as much as expected is sound evidence.
  for (const [station, { sigmas }] of surprisesOf(stations, trusted, departures)) if (sigmas > 0) trusted.add(station);

  let surprises = surprisesOf(stations, trusted, departures);
  // Where the network as a whole scatters more than the models say, every limit widens with it.
  const typicalSigmas = median([...trusted].map((station) => Math.abs(surprises.get(station)?.sigmas ?? 0)));
  const scatter = trusted.size < 10 ? 1 : Math.max(1, typicalSigmas / MEDIAN_SIGMAS);
  /** Above 1 is past the limit. */
  function excess(station: Station): number {
    const surprise = surprises.get(station);
    if (!surprise) return 0;
    const sigmas = surprise.sigmas / scatter;
    if (sigmas > 0) return mayReadHigh(station, surprise, rupture) ? 0 : sigmas / LIMIT_SIGMAS.high;
    if (isShort(station)) return sigmas / LIMIT_SIGMAS.short;
    // Loud neighbours alone do not condemn a whole record that the source explains.
    return (surprise.sourceSigmas ?? -Infinity) > LIMIT_SIGMAS.ordinary ? 0 : sigmas / LIMIT_SIGMAS.low;
  }

  // One bad station makes its neighbours look bad too, so only the worst of each neighbourhood goes in a round.
  for (;;) {
    const worst = [...trusted].filter(
      (station) =>
        excess(station) > 1 && surprises.get(station)?.witnesses.every((other) => excess(other) <= excess(station)),
    );
    if (worst.length === 0) break;
    for (const station of worst) trusted.delete(station);
    surprises = surprisesOf(stations, trusted, departures);
  }
  for (const [station, surprise] of surprises) {
    if (excess(station) > 1) faults.set(station, explain(station, surprise, isShort(station) ? usualDurationS : null));
  }
  return faults;
}

/** The stations whose records look dead, cut short or implausible, in the order of the list. */
export function checkStations(shock: Shock): StationFlag[] {
  validateShock(shock);
  const { stations, rupture, restoredStations = [] } = shock;
  const ofRecord = stations.map(faultOfRecord);
  const byComparison = faultsByComparison(
    stations.filter((_, index) => !ofRecord[index]),
    rupture,
  );
  const restoredKeys = new Set(restoredStations.map(stationKey));
  return stations.flatMap((station, index) => {
    const fault = ofRecord[index] ?? byComparison.get(station);
    // A reading of zero has no logarithm, and so cannot be used even on request.
    const restored = station.pgaGal > 0 && restoredKeys.has(stationKey(station.code));
    return fault ? [{ index, code: station.code, ...fault, restored }] : [];
  });
}
