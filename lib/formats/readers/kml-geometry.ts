import type { Geometry, Position } from "geojson";
import { plainNumber } from "../rows/numbers";

function positionOf(tuple: string): Position {
  const first = tuple.indexOf(",");
  if (first < 0) return [Number.NaN, Number.NaN];
  const second = tuple.indexOf(",", first + 1);
  // A macro on a Turkish computer writes "36,9201,37,5711,0". A true tuple never has so many parts.
  const commaDecimals = tuple.lastIndexOf(",") > second && tuple.match(/^(-?\d+),(\d+),(-?\d+),(\d+)(,-?\d+){0,2}$/);
  if (commaDecimals) return [1, 3].map((at) => Number(`${commaDecimals[at]}.${commaDecimals[at + 1]}`));
  return [plainNumber(tuple, 0, first), plainNumber(tuple, first + 1, second < 0 ? tuple.length : second)];
}

/** Tuples are parted by white space, but people also put spaces after the commas within one. */
function positionsOf(coordinates: string): Position[] {
  const text = coordinates.trim();
  if (!/\s/.test(text)) return text ? [positionOf(text)] : [];
  const tuples = text.replace(/\s+/g, " ").replace(/ ?, ?/g, ",").split(" ");
  const numbers = tuples.length === 1 ? tuples[0].split(",") : [];
  // With commas between the tuples too, only altitudes of zero show where each one ends.
  if (
    numbers.length > 6 &&
    numbers.length % 3 === 0 &&
    numbers.every((number, at) => at % 3 < 2 || Number(number) === 0)
  ) {
    return numbers.flatMap((lon, at) => (at % 3 === 0 ? [[plainNumber(lon), plainNumber(numbers[at + 1])]] : []));
  }
  return tuples.map(positionOf);
}

/** Gathers the geometry of one placemark from its elements as they close. */
export class KmlGeometry {
  private parts: Geometry[] = [];
  private rings: Position[][] = [];
  private line: Position[] = [];

  close(name: string, text: string, parent: string): void {
    switch (name) {
      case "coordinates":
        this.line = positionsOf(text);
        return;
      case "Point":
        this.parts.push({ type: "Point", coordinates: this.line[0] ?? [] });
        break;
      case "LinearRing":
        if (parent === "outerBoundaryIs") this.rings.unshift(this.line);
        else if (parent === "innerBoundaryIs" || parent === "Polygon") this.rings.push(this.line);
        else this.parts.push({ type: "LineString", coordinates: this.line });
        break;
      case "Polygon":
        this.parts.push({ type: "Polygon", coordinates: this.rings });
        this.rings = [];
        break;
      case "LineString":
        this.parts.push({ type: "LineString", coordinates: this.line });
        break;
      case "Track":
        this.parts.push({ type: "MultiLineString", coordinates: [[]] });
        break;
      default:
        return;
    }
    this.line = [];
  }

  /** Hands over the geometry, and starts afresh. */
  take(): Geometry | undefined {
    const { parts } = this;
    this.parts = [];
    return parts.length > 1 ? { type: "GeometryCollection", geometries: parts } : parts[0];
  }
}
