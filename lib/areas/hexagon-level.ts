import { cellToBoundary, cellToLatLng, latLngToCell } from "h3-js";
import type { Positions } from "@/lib/damage/buildings";
import { wrapLongitude } from "@/lib/shaking/sphere";
import { type Area, type AreaLevel, collectLevel } from "./area";

/** H3 resolutions whose hexagons are about 1, 2.5, 6, 17 and 45 km across. */
const RESOLUTIONS = { finest: 8, coarsest: 4 };
/** About as many rows as a table of districts has. */
const MOST_HEXAGONS = 200;
const SAMPLE_SIZE = 3000;

function resolutionFor({ lon, lat }: Positions): number {
  const size = Math.min(lon.length, SAMPLE_SIZE);
  const sample = Array.from({ length: size }, (_, at) => Math.floor((at * lon.length) / size));
  for (let resolution = RESOLUTIONS.finest; resolution > RESOLUTIONS.coarsest; resolution--) {
    if (new Set(sample.map((row) => latLngToCell(lat[row], lon[row], resolution))).size <= MOST_HEXAGONS)
      return resolution;
  }
  return RESOLUTIONS.coarsest;
}

function describeHexagon(id: string): Omit<Area, "label"> {
  const [lat, lon] = cellToLatLng(id);
  const name = `Around ${Math.abs(lat).toFixed(3)}°${lat < 0 ? "S" : "N"} ${Math.abs(lon).toFixed(3)}°${lon < 0 ? "W" : "E"}`;
  // Corners stay on the centre's side of the antimeridian, or the outline would circle the globe.
  const ring = cellToBoundary(id, true).map(([x, y]) => [lon + wrapLongitude(x - lon), y]);
  return { id, name, parent: null, geometry: { type: "Polygon", coordinates: [ring] } };
}

export function hexagonLevel(sites: Positions): AreaLevel {
  const resolution = resolutionFor(sites);
  const hexagonOf = (row: number): string => latLngToCell(sites.lat[row], sites.lon[row], resolution);
  return collectLevel("hexagons", sites.lon.length, hexagonOf, describeHexagon);
}
