import type { MultiPolygon, Position } from "geojson";
import { Outline } from "@/lib/areas/outline";
import { signedArea } from "./footprint";

/** Esri lists all rings in a row: outlines run clockwise, and holes the other way. */
export function polygonsOfRings(rings: Position[][]): MultiPolygon {
  if (rings.length === 1) return { type: "MultiPolygon", coordinates: [rings] };
  const polygons = rings.filter((ring) => signedArea(ring) < 0).map((ring) => [ring]);
  const outlines = polygons.map((polygon) => new Outline([...polygon]));
  for (const hole of rings.filter((ring) => !(signedArea(ring) <= 0))) {
    const [x, y] = hole[0];
    const around = polygons[outlines.findLastIndex((outline) => outline.contains(x, y))];
    if (around) around.push(hole);
    else polygons.push([hole]);
  }
  return { type: "MultiPolygon", coordinates: polygons };
}
