import type { MultiPolygon, Position } from "geojson";
import { crossings, signedArea } from "./footprint";

/** By the even-odd rule, so holes count as outside. */
export function ringsContain(rings: Position[][], x: number, y: number): boolean {
  return crossings(rings, y).filter((crossing) => crossing > x).length % 2 === 1;
}

/** Esri lists all rings in a row: outlines run clockwise, and holes the other way. */
export function polygonsOfRings(rings: Position[][]): MultiPolygon {
  if (rings.length === 1) return { type: "MultiPolygon", coordinates: [rings] };
  const polygons = rings.filter((ring) => signedArea(ring) < 0).map((ring) => [ring]);
  for (const hole of rings.filter((ring) => !(signedArea(ring) <= 0))) {
    const [x, y] = hole[0];
    const around = polygons.findLast(([outline]) => ringsContain([outline], x, y));
    if (around) around.push(hole);
    else polygons.push([hole]);
  }
  return { type: "MultiPolygon", coordinates: polygons };
}
