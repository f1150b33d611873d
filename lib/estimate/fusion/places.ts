import type { Positions, Sites, TextColumn } from "@/lib/damage/buildings";
import { KM_PER_DEGREE } from "@/lib/shaking/sphere";
import type { Points } from "./nested-grid";

const RADIANS = Math.PI / 180;

function joinColumn(parts: Sites[], name: string, count: number): TextColumn {
  const codeOf = new Map([["", 0]]);
  const codes = new Uint32Array(count);
  let start = 0;
  for (const { traits, lon } of parts) {
    const column = traits[name];
    if (column) {
      const recoded = column.values.map((value) => codeOf.get(value) ?? codeOf.set(value, codeOf.size).size - 1);
      for (let row = 0; row < lon.length; row++) codes[start + row] = recoded[column.codes[row]];
    }
    start += lon.length;
  }
  return { values: [...codeOf.keys()], codes };
}

/** One table after another, with the traits named. Code 0 of each is the missing cell. */
export function joinSites(parts: Sites[], traitNames: string[]): Sites {
  const count = parts.reduce((total, part) => total + part.lon.length, 0);
  const lon = new Float64Array(count);
  const lat = new Float64Array(count);
  let start = 0;
  for (const part of parts) {
    lon.set(part.lon, start);
    lat.set(part.lat, start);
    start += part.lon.length;
  }
  return { lon, lat, traits: Object.fromEntries(traitNames.map((name) => [name, joinColumn(parts, name, count)])) };
}

/** A sinusoidal projection about the middle row, which keeps an event that straddles 180° in one piece. */
export function onPlane({ lon, lat }: Positions): Points {
  const middle = lon.length >> 1;
  const eastKm = new Float64Array(lon.length);
  const northKm = new Float64Array(lon.length);
  for (let row = 0; row < lon.length; row++) {
    const degrees = lon[row] - lon[middle];
    eastKm[row] = (degrees - 360 * Math.round(degrees / 360)) * KM_PER_DEGREE * Math.cos(lat[row] * RADIANS);
    northKm[row] = (lat[row] - lat[middle]) * KM_PER_DEGREE;
  }
  return { eastKm, northKm };
}

export function pick<Values extends Float64Array | Float32Array | Int32Array | Uint8Array>(
  values: Values,
  rows: Int32Array,
): Values {
  const picked = new (values.constructor as new (length: number) => Values)(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}

/** The rows that hold each code. */
export function groupRows(codes: ArrayLike<number>, codeCount: number): Int32Array[] {
  const next = new Int32Array(codeCount + 1);
  for (let row = 0; row < codes.length; row++) next[codes[row] + 1]++;
  for (let code = 0; code < codeCount; code++) next[code + 1] += next[code];
  const rows = new Int32Array(codes.length);
  const groups = Array.from({ length: codeCount }, (_, code) => rows.subarray(next[code], next[code + 1]));
  for (let row = 0; row < codes.length; row++) rows[next[codes[row]]++] = row;
  return groups;
}
