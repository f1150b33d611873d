import Flatbush from "flatbush";
import type { Position } from "geojson";
import type { Boundary } from "@/lib/formats/reading";
import { median } from "@/lib/numerics/median";
import { Outline } from "./outline";

export const OUTSIDE = -1;

const CELLS_ACROSS = 512;
/** Simplified coasts cut off waterfronts, so a site up to about 200 or 500 m outside goes to the area beside it. */
const NUDGES_DEG = [0.002, 0.005].flatMap((reach) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((turn) => [
    reach * Math.cos((turn * Math.PI) / 4),
    reach * Math.sin((turn * Math.PI) / 4),
  ]),
);
const SAMPLES_ACROSS = 9;

export function hasSurface({ geometry }: Boundary): boolean {
  return polygonsOf(geometry).length > 0;
}

function polygonsOf(geometry: Boundary["geometry"]): Position[][][] {
  const polygons = geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates;
  return polygons.filter((rings) => rings[0]?.length >= 3);
}

/** Finds which of one level's boundaries holds a point. Where they overlap, the smallest wins. */
export class BoundaryIndex {
  readonly typicalSquareDegrees: number;
  private readonly outlines: Outline[][];
  /** Smallest first. */
  private readonly parts: { outline: Outline; boundary: number }[];
  private readonly boxes: Flatbush;
  /** The parts that reach into each cell of a grid, looked up once. */
  private readonly cells: (number[] | undefined)[] = new Array(CELLS_ACROSS ** 2);

  /** There must be a boundary, and each must have a surface. */
  constructor(readonly boundaries: Boundary[]) {
    this.outlines = boundaries.map(({ geometry }) => polygonsOf(geometry).map((rings) => new Outline(rings)));
    const sizes = this.outlines.map((parts) => parts.reduce((sum, { squareDegrees }) => sum + squareDegrees, 0));
    this.typicalSquareDegrees = median(sizes);
    this.parts = this.outlines
      .flatMap((parts, boundary) => parts.map((outline) => ({ outline, boundary })))
      .sort((a, b) => sizes[a.boundary] - sizes[b.boundary]);
    this.boxes = new Flatbush(this.parts.length);
    for (const { outline } of this.parts) this.boxes.add(outline.west, outline.south, outline.east, outline.north);
    this.boxes.finish();
  }

  /** An index into `boundaries`, or `OUTSIDE`. */
  holding(lon: number, lat: number): number {
    const { minX, minY, maxX, maxY } = this.boxes;
    if (!(lon >= minX && lon < maxX && lat >= minY && lat < maxY)) return OUTSIDE;
    const width = (maxX - minX) / CELLS_ACROSS;
    const height = (maxY - minY) / CELLS_ACROSS;
    const column = Math.min(CELLS_ACROSS - 1, Math.floor((lon - minX) / width));
    const row = Math.min(CELLS_ACROSS - 1, Math.floor((lat - minY) / height));
    const cell = row * CELLS_ACROSS + column;
    // The margin covers a point that rounding puts in the next cell.
    this.cells[cell] ??= this.boxes
      .search(
        minX + (column - 0.01) * width,
        minY + (row - 0.01) * height,
        minX + (column + 1.01) * width,
        minY + (row + 1.01) * height,
      )
      .sort((a, b) => a - b);
    for (const part of this.cells[cell]) {
      if (this.parts[part].outline.contains(lon, lat)) return this.parts[part].boundary;
    }
    return OUTSIDE;
  }

  holdingOrBeside(lon: number, lat: number): number {
    let found = this.holding(lon, lat);
    for (let at = 0; found === OUTSIDE && at < NUDGES_DEG.length; at++) {
      found = this.holding(lon + NUDGES_DEG[at][0], lat + NUDGES_DEG[at][1]);
    }
    return found;
  }

  /** Points spread over a boundary's largest part, or that part's corners if it is too thin to hold any. */
  samplesOf(boundary: number): Position[] {
    const outline = this.outlines[boundary].reduce((a, b) => (b.squareDegrees > a.squareDegrees ? b : a));
    const { west, south, east, north } = outline;
    const shares = Array.from({ length: SAMPLES_ACROSS }, (_, step) => (step + 0.5) / SAMPLES_ACROSS);
    const inside = shares
      .flatMap((x) => shares.map((y) => [west + x * (east - west), south + y * (north - south)]))
      .filter(([lon, lat]) => outline.contains(lon, lat));
    return inside.length ? inside : outline.rings[0];
  }
}
