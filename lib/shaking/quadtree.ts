import { RADIANS_PER_DEGREE } from "./sphere";

/** A square of longitude and latitude, given by its centre. */
export interface Square {
  lon: number;
  lat: number;
  halfDeg: number;
}

export const WORLD: Square = { lon: 0, lat: 0, halfDeg: 180 };

export function quadrantOf(square: Square, lon: number, lat: number): number {
  return Number(lon >= square.lon) + 2 * Number(lat >= square.lat);
}

export function quarter(square: Square, quadrant: number): Square {
  const halfDeg = square.halfDeg / 2;
  return {
    lon: square.lon + (quadrant % 2 ? halfDeg : -halfDeg),
    lat: square.lat + (quadrant > 1 ? halfDeg : -halfDeg),
    halfDeg,
  };
}

/** No point of the square is further from its centre than this chord of the unit sphere. */
export function chordRadius({ lat, halfDeg }: Square): number {
  const widestParallel = Math.cos(Math.max(0, Math.abs(lat) - halfDeg) * RADIANS_PER_DEGREE);
  const stretch = Math.sqrt(1 + Math.cos(lat * RADIANS_PER_DEGREE) * widestParallel);
  return 2 * Math.sin((halfDeg * RADIANS_PER_DEGREE) / 2) * stretch;
}
