/** A key has two bits for each zoom. Zoom 20 is finer than the cells of the last tiles. */
export const KEY_ZOOM = 20;

const JUST_UNDER_ONE = 1 - 2 ** -40;
const intoWorld = (value: number): number => Math.min(Math.max(value, 0), JUST_UNDER_ONE);

/** Web Mercator, from 0 at the west or north edge to 1. */
export const mercatorX = (lon: number): number => intoWorld(lon / 360 + 0.5);
export const mercatorY = (lat: number): number =>
  intoWorld(0.5 - Math.atanh(Math.sin((lat * Math.PI) / 180)) / (2 * Math.PI));

/** Each ten-bit number with a zero put between its bits. */
const SPREAD = Uint32Array.from({ length: 1024 }, (_, value) => Number.parseInt(value.toString(2), 4));

export function mortonKey(x: number, y: number): number {
  return (SPREAD[x >> 10] + 2 * SPREAD[y >> 10]) * 2 ** 20 + SPREAD[x & 1023] + 2 * SPREAD[y & 1023];
}

/** How many keys one tile of this zoom spans. */
export const keysPerTile = (zoom: number): number => 4 ** (KEY_ZOOM - zoom);
