import { type Random, standardNormal } from "@/lib/numerics/random";
import type { Rupture, Station } from "@/lib/shaking/shock";
import { type PlaneKm, stepFrom, TOWNS, toDegrees, toPlane } from "./geography";

export type Field = (place: PlaneKm) => number;

const WAVES = 24;
const STATIONS_PER_TOWN = 4;

/** A smooth random surface of unit variance: a sum of plane waves. */
export function randomField(scaleKm: number, random: Random): Field {
  const waves = Array.from({ length: WAVES }, () => ({
    east: standardNormal(random) / scaleKm,
    north: standardNormal(random) / scaleKm,
    phase: 2 * Math.PI * random(),
  }));
  return ([east, north]) =>
    Math.sqrt(2 / WAVES) *
    waves.reduce((sum, wave) => sum + Math.cos(wave.east * east + wave.north * north + wave.phase), 0);
}

/** ln PGA in gal. The law is invented, so that no model of the product is tested against its own assumptions. */
export function trueShaking({ origin, rings }: Rupture, random: Random): Field {
  const corners = rings[0].map(([lon, lat]) => toPlane(lon, lat));
  const trace = corners.slice(1, corners.length >> 1).flatMap((to, index) => {
    const from = corners[index];
    const along = (share: number): PlaneKm => [
      from[0] + share * (to[0] - from[0]),
      from[1] + share * (to[1] - from[1]),
    ];
    return Array.from({ length: 21 }, (_, step) => along(step / 20));
  });
  const variation = randomField(18, random);
  return (place) => {
    const distanceKm = Math.min(...trace.map(([east, north]) => Math.hypot(east - place[0], north - place[1])));
    const median = 6.4 + 0.9 * (origin.magnitude - 7.7) - 0.95 * Math.log(1 + distanceKm / 17) - 0.003 * distanceKm;
    return median + 0.35 * variation(place);
  };
}

export interface StationSite {
  code: string;
  place: PlaneKm;
  vs30: number;
}

export function stationSites(random: Random): StationSite[] {
  return TOWNS.flatMap((town, townIndex) =>
    Array.from({ length: STATIONS_PER_TOWN }, (_, index) => ({
      code: `SIM${String(townIndex * STATIONS_PER_TOWN + index + 1).padStart(2, "0")}`,
      place: stepFrom(toPlane(town.lon, town.lat), 2 * Math.PI * random(), 1 + index * (4 + 3 * random())),
      vs30: Math.round(450 * Math.exp(0.35 * standardNormal(random))),
    })),
  );
}

export function record({ code, place, vs30 }: StationSite, shaking: Field, random: Random): Station {
  const lnPga = shaking(place) - 0.3 * Math.log(vs30 / 450) + 0.2 * standardNormal(random);
  const component = (share: number): number =>
    Math.round(share * Math.exp(lnPga + 0.12 * standardNormal(random)) * 100) / 100;
  const [lon, lat] = toDegrees(place);
  const [pgaNsGal, pgaEwGal, pgaUdGal] = [component(1), component(1), component(0.65)];
  const unknown = { rjbKm: null, rrupKm: null, repiKm: null, rhypKm: null, durationS: null };
  return { code, lon, lat, pgaGal: Math.sqrt(pgaNsGal * pgaEwGal), pgaNsGal, pgaEwGal, pgaUdGal, vs30, ...unknown };
}
