import type { Positions } from "@/lib/damage/buildings";

/** In degrees. Across the antimeridian, `east` may run past 180. */
export type Bounds = [west: number, south: number, east: number, north: number];

export function extend(bounds: Bounds | null, lon: number, lat: number): Bounds {
  if (!bounds) return [lon, lat, lon, lat];
  if (lon < bounds[0]) bounds[0] = lon;
  if (lat < bounds[1]) bounds[1] = lat;
  if (lon > bounds[2]) bounds[2] = lon;
  if (lat > bounds[3]) bounds[3] = lat;
  return bounds;
}

export function boundsOf({ lon, lat }: Positions): Bounds | null {
  let bounds: Bounds | null = null;
  for (let row = 0; row < lon.length; row++) bounds = extend(bounds, lon[row], lat[row]);
  return bounds;
}
