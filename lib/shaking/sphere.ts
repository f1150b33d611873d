import type { Positions } from "@/lib/damage/buildings";

export const EARTH_RADIUS_KM = 6371;
export const RADIANS_PER_DEGREE = Math.PI / 180;
export const KM_PER_DEGREE = EARTH_RADIUS_KM * RADIANS_PER_DEGREE;

export interface Place {
  lon: number;
  lat: number;
}

export type Vector = [x: number, y: number, z: number];

export function haversineKm(fromLon: number, fromLat: number, toLon: number, toLat: number): number {
  const radians = (degrees: number): number => ((degrees % 360) * Math.PI) / 180;
  const haversine =
    Math.sin(radians(toLat - fromLat) / 2) ** 2 +
    Math.sin(radians(toLon - fromLon) / 2) ** 2 * Math.cos(radians(fromLat)) * Math.cos(radians(toLat));
  return 2 * Math.atan2(Math.sqrt(haversine), Math.sqrt(Math.max(0, 1 - haversine))) * EARTH_RADIUS_KM;
}

/** Chords between unit vectors order places as great circles do, with no trigonometry for each pair. */
export function unitVector(lon: number, lat: number): Vector {
  const across = Math.cos(lat * RADIANS_PER_DEGREE);
  const angle = lon * RADIANS_PER_DEGREE;
  return [across * Math.cos(angle), across * Math.sin(angle), Math.sin(lat * RADIANS_PER_DEGREE)];
}

/** x, y and z of each position in turn. */
export function unitVectors({ lon, lat }: Positions): Float64Array {
  const vectors = new Float64Array(3 * lon.length);
  for (let row = 0; row < lon.length; row++) vectors.set(unitVector(lon[row], lat[row]), 3 * row);
  return vectors;
}

export function squaredChord(vectors: Float64Array, index: number, point: Vector): number {
  const x = vectors[3 * index] - point[0];
  const y = vectors[3 * index + 1] - point[1];
  const z = vectors[3 * index + 2] - point[2];
  return x * x + y * y + z * z;
}

/** The great-circle distance across a squared chord of the unit sphere. */
export function arcKm(squared: number): number {
  // Within 600 km, five terms of the arcsine's series are exact to a micrometre and cost far less.
  if (squared > 0.009) return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(squared) / 2));
  const series = 1 + squared * (1 / 24 + squared * (3 / 640 + squared * (5 / 7168 + (squared * 35) / 294912)));
  return EARTH_RADIUS_KM * Math.sqrt(squared) * series;
}

export function positionsOf(places: readonly Place[]): Positions {
  return { lon: Float64Array.from(places, ({ lon }) => lon), lat: Float64Array.from(places, ({ lat }) => lat) };
}

export function wrapLongitude(lon: number): number {
  return Math.abs(lon) <= 180 ? lon : lon - 360 * Math.round(lon / 360);
}
