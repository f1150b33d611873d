import { wktToGeoJSON } from "betterknown";
import type { Geometry } from "geojson";
import { isClosed } from "./footprint";
import { parseCoordinate } from "./numbers";

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE]-?\d+)?`;
const WKT = /^(SRID=4326;)?(MULTI)?(POINT|POLYGON|LINESTRING)\s*Z?M?\s*\(/i;
/** ODK and Kobo: latitude, longitude, altitude, accuracy. A shape is several, with semicolons between. */
const GEOPOINT = new RegExp(`^${NUMBER}( ${NUMBER}){3}(;|$)`);
const DEGREES = String.raw`-?\d{1,3}[.,]\d{3,}°?|\d{1,3}°[\d\s.'′"″]{0,20}[NSEWKGDB]`;
const PAIR = new RegExp(String.raw`^[([]?(${DEGREES})\s*[,;/\s]\s*(${DEGREES})[)\]]?$`);

/** True for two bare numbers, whose order the cell does not tell. */
export function isBarePair(text: string): boolean {
  return PAIR.test(text);
}

/** The geometry in a single cell, or undefined if it holds none. */
export function geometryInCell(text: string, lonFirst = false): Geometry | undefined {
  if (GEOPOINT.test(text)) {
    const corners = text
      .split(";")
      .flatMap((corner) => (corner.trim() ? [corner.trim().split(" ", 2).map(Number).reverse()] : []));
    if (corners.length === 1) return { type: "Point", coordinates: corners[0] };
    return isClosed(corners)
      ? { type: "Polygon", coordinates: [corners] }
      : { type: "LineString", coordinates: corners };
  }
  const pair = text.match(PAIR)?.slice(1);
  if (pair) {
    const coordinates = pair.map(parseCoordinate);
    return { type: "Point", coordinates: lonFirst || /[EWDB]$/.test(pair[0]) ? coordinates : coordinates.reverse() };
  }
  try {
    if (WKT.test(text)) return wktToGeoJSON(text.replace(/^SRID=4326;/i, "")) ?? undefined;
    if (/^\{.*"coordinates"/s.test(text)) return JSON.parse(text);
  } catch {
    // The caller reports the cell as unreadable.
  }
  return undefined;
}
