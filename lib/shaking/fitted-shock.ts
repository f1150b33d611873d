import { InputError } from "@/lib/formats/input-error";
import { withinVariance } from "./covariance";
import { type GroundMotionModel, lnSurface } from "./ground-motion";
import { Kriging } from "./kriging";
import { ResidualField } from "./residual-field";
import type { Shock } from "./shock";
import { centralStations, MOST_STATIONS, sourceTrend } from "./source-trend";
import { positionsOf, unitVectors, type Vector } from "./sphere";
import { checkStations, type StationFlag } from "./station-checks";
import { residualsFrom, type Trend } from "./trend";
import { validateShock } from "./validate-shock";

export interface SiteShaking {
  rjbKm: number;
  lnPgaG: number;
  /** NaN if it was not asked for. */
  lnSigma: number;
}

function stationNotes(total: number, leftOut: number): string[] {
  if (total === 0) return ["With no stations, the shaking comes from the ground-motion model alone."];
  const notes: string[] = [];
  if (leftOut > 0) notes.push(`Left out as dead, cut short or implausible: ${leftOut} of ${total} station records.`);
  if (leftOut > total / 2) {
    notes.push(
      "Most stations disagree with the source. Check their unit, and that both belong to the same earthquake.",
    );
  }
  if (total - leftOut > MOST_STATIONS) notes.push(`Only the ${MOST_STATIONS} stations around the strongest are used.`);
  return notes;
}

/** One shock's ground-motion model, conditioned on its sound stations. */
export class FittedShock {
  readonly flagged: StationFlag[];
  readonly notes: string[];
  private readonly trend: Trend;
  private readonly field: ResidualField;

  constructor(shock: Shock, model: GroundMotionModel, exact: boolean) {
    validateShock(shock);
    const silent = exact && shock.stations.find(({ pgaGal }) => !(pgaGal > 0));
    if (silent) throw new InputError(`Station ${silent.code} recorded no motion, so it cannot be taken as exact.`);
    this.flagged = exact ? [] : checkStations(shock);
    const leftOut = new Set(this.flagged.filter(({ restored }) => !restored).map(({ index }) => index));
    const stations = centralStations(shock.stations.filter((_, index) => !leftOut.has(index)));
    if (!shock.rupture && stations.length === 0) {
      const cause = leftOut.size
        ? `Every station was left out. ${this.flagged[0].code}: ${this.flagged[0].reason} `
        : "";
      throw new InputError(`${cause}Shaking needs a sound station, a rupture, or an epicentre and magnitude.`);
    }
    this.trend = sourceTrend(shock.rupture, stations, model, exact);
    const kriging = new Kriging(this.trend.covariance, unitVectors(positionsOf(stations)));
    this.field = new ResidualField(kriging, residualsFrom(this.trend, stations));
    this.notes = [...this.trend.notes, ...stationNotes(shock.stations.length, leftOut.size)];
  }

  at(lon: number, lat: number, site: Vector, vs30: number, withSigma: boolean): SiteShaking {
    const { rjbKm, lnRock, sourceVariance } = this.trend.at(site);
    const tile = this.field.tileAt(lon, lat);
    const lnPgaG = lnSurface(lnRock, vs30) + tile.meanAt(lon, lat, site);
    if (!withSigma) return { rjbKm, lnPgaG, lnSigma: Number.NaN };
    // Stations settle doubt about the fault in the same proportion as they settle the rest.
    const prior = this.trend.covariance.between + withinVariance(this.trend.covariance);
    return { rjbKm, lnPgaG, lnSigma: Math.sqrt(tile.varianceAt(site) * (1 + sourceVariance / prior)) };
  }
}
