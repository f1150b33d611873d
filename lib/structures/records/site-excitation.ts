import { InputError } from "@/lib/formats/input-error";
import { shakingAt } from "@/lib/shaking/shaking";
import type { Accelerogram, Shock, Vs30Points } from "@/lib/shaking/shock";
import { stationKey } from "@/lib/shaking/site-vs30";
import { haversineKm, type Place, positionsOf } from "@/lib/shaking/sphere";
import { checkStations } from "@/lib/shaking/station-checks";
import { type Excitation, excitationsOf } from "./components";
import { type GroundMotion, motionOf, pgaOf } from "./ground-motion";

export interface RecordedShock extends Shock {
  /** Of two for one station and direction, the later counts. */
  accelerograms: Accelerogram[];
  vs30: Vs30Points[];
}

export interface SiteExcitation {
  excitation: Excitation;
  scale: number;
  notes: string[];
}

/** Past either, the station may well have been shaken differently from the site. */
const NEAR_KM = 10;
const ALIKE_PGA_RATIO = 1.5;

function together(motions: GroundMotion[]): Excitation {
  const pair = motions.map((motion) => ({ ...motion, recording: "" }));
  return excitationsOf(pair, { count: pair.length > 1 ? 2 : 1, ratio: null })[0];
}

/** The geometric mean of the components, as the shaking map has it. */
function meanPgaOf(motions: GroundMotion[]): number {
  return motions.reduce((product, motion) => product * pgaOf(motion), 1) ** (1 / motions.length);
}

/** The nearest station that has a horizontal record and passes the checks, which catch dead and cut-short records. */
function nearestRecorded(
  site: Place,
  shock: RecordedShock,
): { code: string; distanceKm: number; motions: GroundMotion[] } {
  const doubted = new Set(checkStations(shock).flatMap(({ index, restored }) => (restored ? [] : index)));
  const candidates = shock.stations
    .filter((_, index) => !doubted.has(index))
    .map(({ code, lon, lat }) => ({ code, distanceKm: haversineKm(site.lon, site.lat, lon, lat) }))
    .sort((a, b) => a.distanceKm - b.distanceKm);
  for (const station of candidates) {
    const own = shock.accelerograms.filter(({ stationCode }) => stationKey(stationCode) === stationKey(station.code));
    const horizontal = ["ns", "ew"].flatMap(
      (direction) => own.findLast(({ component }) => component === direction) ?? [],
    );
    if (horizontal.length > 0) return { ...station, motions: horizontal.map(motionOf) };
  }
  throw new InputError(
    "No sound station of this shock has a record. Add .asc records to the event, or choose a record to scale.",
  );
}

/** The nearest station's record as it was recorded, or the `chosen` components scaled to the PGA estimated at the site. */
export function siteExcitation(site: Place, shock: RecordedShock, chosen: GroundMotion[]): SiteExcitation {
  const siteG = Math.exp(shakingAt(positionsOf([site]), [shock], { vs30: shock.vs30, sigma: false }).lnPgaG[0]);
  const estimated = siteG.toPrecision(2);
  if (chosen.length > 0) {
    const note = `The chosen record was scaled to the ${estimated} g estimated at this site. Its long periods, which govern a tall building, are those of another earthquake or place.`;
    return { excitation: together(chosen), scale: siteG / meanPgaOf(chosen), notes: [note] };
  }
  const { code, distanceKm, motions } = nearestRecorded(site, shock);
  const recordedG = meanPgaOf(motions);
  const notes = [
    `Station ${code}, ${distanceKm.toFixed(1)} km away, recorded ${recordedG.toPrecision(2)} g. The estimate at this site is ${estimated} g.`,
  ];
  if (distanceKm > NEAR_KM || Math.max(siteG / recordedG, recordedG / siteG) > ALIKE_PGA_RATIO) {
    notes.push("That station may have been shaken quite differently from this site, so treat the result as rough.");
  }
  return { excitation: together(motions), scale: 1, notes };
}
