import { type Positions, type Sites, textAt } from "@/lib/damage/buildings";
import { nearestPoints } from "./nearest-stations";
import type { Station, Vs30Points } from "./shock";
import { haversineKm, positionsOf } from "./sphere";

/** Stiff soil in m/s. Towns stand on sediment more often than on rock. */
export const DEFAULT_VS30 = 400;

/** Wide enough for grids as coarse as a tenth of a degree. */
const GRID_REACH_KM = 10;
/** A station's measurement speaks only for the ground around it. */
const REGISTER_REACH_KM = 0.5;
/** Another network may use the same code, so a match by code must also be close by. */
const SAME_STATION_KM = 5;

/** Outside this span a value is a placeholder or in another unit. */
export function isPlausibleVs30(vs30: number | null): vs30 is number {
  return vs30 !== null && vs30 >= 50 && vs30 <= 3500;
}

/** Spreadsheets drop leading zeros and the USGS adds the network, so 118, 0118 and TK.0118 are one station. */
export function stationKey(code: string): string {
  return code
    .trim()
    .toUpperCase()
    .replace(/^[A-Z0-9]{1,2}\.(?=.)/, "")
    .replace(/^0+(?=.)/, "");
}

/** Registers are measured, so they go before grids. */
function fillFromPoints(vs30: Float32Array, positions: Positions, sources: Vs30Points[]): void {
  for (const points of sources.toSorted((a, b) => Number(!a.codes) - Number(!b.codes))) {
    if (!vs30.includes(0)) return;
    const { indexes, distancesKm } = nearestPoints(positions, points, 1);
    const reachKm = points.codes ? REGISTER_REACH_KM : GRID_REACH_KM;
    for (let row = 0; row < indexes.length; row++) {
      const found = points.vs30[indexes[row]];
      if (vs30[row] === 0 && distancesKm[row] <= reachKm && isPlausibleVs30(found)) vs30[row] = found;
    }
  }
}

/** Each site's own `vs30` trait, or else the nearest point of a register or grid. Zero where nothing is known. */
export function knownSiteVs30(sites: Positions & Partial<Sites>, sources: Vs30Points[]): Float32Array {
  const vs30 = new Float32Array(sites.lon.length);
  const trait = sites.traits?.vs30;
  for (let row = 0; trait && row < vs30.length; row++) {
    const own = Number(textAt(trait, row));
    if (isPlausibleVs30(own)) vs30[row] = own;
  }
  fillFromPoints(vs30, sites, sources);
  return vs30;
}

/** Fills in missing Vs30 from a register by code, or else from the nearest point of a register or grid. */
export function withStationVs30(stations: Station[], sources: Vs30Points[]): Station[] {
  const vs30 = Float32Array.from(stations, (station) => (isPlausibleVs30(station.vs30) ? station.vs30 : 0));
  const rowsByKey = new Map(stations.map(({ code }, row) => [stationKey(code), row]));
  for (const register of sources) {
    register.codes?.forEach((code, point) => {
      const row = rowsByKey.get(stationKey(code));
      if (row === undefined || vs30[row] > 0 || !isPlausibleVs30(register.vs30[point])) return;
      const apartKm = haversineKm(stations[row].lon, stations[row].lat, register.lon[point], register.lat[point]);
      if (apartKm <= SAME_STATION_KM) vs30[row] = register.vs30[point];
    });
  }
  fillFromPoints(vs30, positionsOf(stations), sources);
  return stations.map((station, row) =>
    isPlausibleVs30(station.vs30) ? station : { ...station, vs30: vs30[row] || null },
  );
}
