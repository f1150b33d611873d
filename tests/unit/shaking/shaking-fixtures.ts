import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Sites } from "@/lib/damage/buildings";
import type { Origin, Rupture, Station } from "@/lib/shaking/shock";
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
