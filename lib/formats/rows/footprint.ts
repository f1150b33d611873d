import type { Geometry, Position } from "geojson";

/** Where a row's geometry puts it, in the file's own coordinates. */
interface Footprint {
  x: number;
  y: number;
  area: number;
  polygons: Position[][][];
}

interface Shapes {
  points: Position[];
  polygons: Position[][][];
  lines: Position[][];
}

export const NO_POSITION = "It has no position.";
const BROKEN = "Its coordinates cannot be read.";

export function isPosition(value: unknown): boolean {
  return Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]);
}

function isNested(value: unknown, depth: number): boolean {
  return depth === 0 ? isPosition(value) : Array.isArray(value) && value.every((item) => isNested(item, depth - 1));
}

const DEPTHS = new Map(
  Object.entries({ Point: 0, MultiPoint: 1, LineString: 1, Polygon: 2, MultiLineString: 2, MultiPolygon: 3 }),
);

export function isClosed(line: Position[]): boolean {
  const last = line[line.length - 1];
  return line.length >= 4 && line[0][0] === last[0] && line[0][1] === last[1];
}

/** False if the geometry is malformed. It comes straight from a file, whatever its type says. */
function gather(geometry: Geometry, shapes: Shapes): boolean {
  if (geometry?.type === "GeometryCollection") {
    return Array.isArray(geometry.geometries) && geometry.geometries.every((member) => gather(member, shapes));
  }
  const depth = DEPTHS.get(geometry?.type);
  if (depth === undefined) return false;
  if (geometry.coordinates?.length === 0) return true;
  if (!isNested(geometry.coordinates, depth)) return false;

  if (geometry.type === "Point") shapes.points.push(geometry.coordinates);
  else if (geometry.type === "MultiPoint") for (const point of geometry.coordinates) shapes.points.push(point);
  else if (geometry.type === "Polygon") shapes.polygons.push(geometry.coordinates);
  else if (geometry.type === "MultiPolygon") for (const polygon of geometry.coordinates) shapes.polygons.push(polygon);
  else if (geometry.type === "LineString") shapes.lines.push(geometry.coordinates);
  else for (const line of geometry.coordinates) shapes.lines.push(line);
  return true;
}

/** Positive if the ring runs anticlockwise. Measured from its first corner, which keeps the digits of a small ring. */
export function signedArea(ring: Position[]): number {
  let twice = 0;
  for (let at = 2; at < ring.length; at++) {
    const [first, from, to] = [ring[0], ring[at - 1], ring[at]];
    twice += (from[0] - first[0]) * (to[1] - first[1]) - (to[0] - first[0]) * (from[1] - first[1]);
  }
  return twice / 2;
}

function polygonArea(rings: Position[][]): number {
  return rings.reduce((area, ring, at) => area + (at === 0 ? 1 : -1) * Math.abs(signedArea(ring)), 0);
}

/** The x of each place where the rings cross a line of constant y, from left to right. */
function crossings(rings: Position[][], y: number): number[] {
  const found: number[] = [];
  for (const ring of rings) {
    for (let at = 0; at < ring.length; at++) {
      const from = ring[at];
      const to = ring[(at + 1) % ring.length];
      if (from[1] > y !== to[1] > y) found.push(from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]));
    }
  }
  return found.sort((one, other) => one - other);
}

/** The middle of the widest span at half height. Unlike a centroid, it is inside an L or a courtyard block too. */
function pointInside(rings: Position[][]): Position {
  let [south, north] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const corner of rings[0]) {
    south = Math.min(south, corner[1]);
    north = Math.max(north, corner[1]);
  }
  // Halfway between the corners nearest to half height, so that the line cannot run along a wall.
  const half = (south + north) / 2;
  for (const ring of rings) {
    for (const corner of ring) {
      if (corner[1] <= half) south = Math.max(south, corner[1]);
      else north = Math.min(north, corner[1]);
    }
  }
  const y = (south + north) / 2;
  const edges = crossings(rings, y);
  let widest = 0;
  for (let at = 2; at < edges.length; at += 2)
    if (edges[at + 1] - edges[at] > edges[widest + 1] - edges[widest]) widest = at;
  return edges.length ? [(edges[widest] + edges[widest + 1]) / 2, y] : rings[0][0];
}

/** A footprint, or the reason why there is none. A closed line may be an outline from CAD, or only a route. */
export function footprintOf(geometry: Geometry | null | undefined, linesAreOutlines: boolean): Footprint | string {
  if (!geometry) return NO_POSITION;
  const shapes: Shapes = { points: [], polygons: [], lines: [] };
  if (!gather(geometry, shapes)) return BROKEN;

  const outlines = shapes.lines.filter(isClosed).map((line) => [line]);
  const polygons = shapes.polygons.concat(linesAreOutlines ? outlines : []).filter((rings) => rings[0]?.length > 0);
  if (polygons.length > 0) {
    const areas = polygons.map((rings) => Math.max(0, polygonArea(rings)));
    const largest = areas.reduce((best, area, at) => (area > areas[best] ? at : best), 0);
    const [x, y] = pointInside(polygons[largest]);
    return { x, y, area: areas.reduce((sum, area) => sum + area), polygons };
  }
  if (shapes.points.length === 0 && outlines.length > 0) {
    return "It is a closed line. If such lines outline buildings, say that the polygons are buildings.";
  }
  if (shapes.points.length === 0)
    return shapes.lines.length > 0 ? "It is a line, not a point or a polygon." : NO_POSITION;
  const [[x, y]] = shapes.points;
  if (shapes.points.some((point) => point[0] !== x || point[1] !== y)) {
    return `It has ${shapes.points.length} separate points, and a row can have only one position.`;
  }
  return { x, y, area: 0, polygons };
}
