import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Sites } from "@/lib/damage/buildings";
import { readInput } from "@/lib/formats/read-input";
import { seededRandom, standardNormal } from "@/lib/numerics/random";
import { GAL_PER_G, groundMotion, lnSurface } from "@/lib/shaking/ground-motion";
import { sourceDistances } from "@/lib/shaking/rupture-distances";
import type { Origin, Rupture, Shock, Station } from "@/lib/shaking/shock";
import { referencePath } from "../../support/reference-data";

export function sitesAt(points: number[][], traits: Record<string, string[]> = {}): Sites {
  const columns = Object.entries(traits).map(([name, cells]) => {
    const values = [...new Set(cells)];
    return [name, { values, codes: Uint32Array.from(cells, (cell) => values.indexOf(cell)) }];
  });
  return {
    lon: Float64Array.from(points, ([lon]) => lon),
    lat: Float64Array.from(points, ([, lat]) => lat),
    traits: Object.fromEntries(columns),
  };
}

export function station(code: string, lon: number, lat: number, pgaGal: number, more: Partial<Station> = {}): Station {
  const unknown = { pgaNsGal: null, pgaEwGal: null, pgaUdGal: null, vs30: null, durationS: null };
  return { code, lon, lat, pgaGal, ...unknown, rjbKm: null, rrupKm: null, repiKm: null, rhypKm: null, ...more };
}

export const ORIGIN: Origin = { lon: 0, lat: 0, depthKm: 10, magnitude: 7.4, rakeDeg: 0, time: null };

/** Along the meridian of Greenwich, from half a degree south of the equator to half a degree north. */
export const VERTICAL_FAULT: Rupture = {
  origin: ORIGIN,
  rings: [
    [
      [0, -0.5, 2],
      [0, 0.5, 2],
      [0, 0.5, 15],
      [0, -0.5, 15],
      [0, -0.5, 2],
    ],
  ],
};

export function referenceRows(...path: string[]): Record<string, string>[] {
  return parse(readFileSync(referencePath(...path)), { columns: true });
}

export async function referenceShock(name: "1-pazarcik" | "2-elbistan"): Promise<Shock & { rupture: Rupture }> {
  const file = (part: string) => ({ name: part, path: referencePath("events", "turkiye-2023", "shocks", name, part) });
  const { stations } = await readInput(file("stations.csv"), { kind: "stations" });
  const { rupture } = await readInput(file("rupture.json"), { kind: "rupture" });
  return { stations, rupture };
}

/** Sound stations around a rupture, which follow the ground-motion model with a scatter of 0.3 in ln PGA. */
export function networkAround(rupture: Rupture, count: number, seed = 1): Station[] {
  const random = seededRandom(seed);
  const places = Array.from({ length: count }, () => ({ lon: 2.4 * random() - 1.2, lat: 2.4 * random() - 1.2 }));
  const motion = groundMotion("blend", rupture.origin.magnitude, 0);
  return sourceDistances(rupture, places).map(({ rjbKm }, at) => {
    const pgaG = Math.exp(lnSurface(motion.lnRock(rjbKm), 400) + 0.3 * standardNormal(random));
    return station(`S${at}`, places[at].lon, places[at].lat, pgaG * GAL_PER_G, { durationS: 100 });
  });
}
