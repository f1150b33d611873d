import type { Geometry, Position } from "geojson";

function numberOf(text: string | undefined): number {
  return text ? Number(text) : Number.NaN;
}

function positionOf(tuple: string): Position {
  const parts = tuple.split(",");
  // A macro on a Turkish computer writes "36,9201,37,5711,0". Only altitude may be third, so this is no other thing.
  if (parts.length >= 4 && /^-?\d+,\d+,-?\d+,\d+(,-?\d+){0,2}$/.test(tuple)) {
    return [Number(`${parts[0]}.${parts[1]}`), Number(`${parts[2]}.${parts[3]}`)];
  }
  return [numberOf(parts[0]), numberOf(parts[1])];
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
    return numbers.flatMap((lon, at) => (at % 3 === 0 ? [[numberOf(lon), numberOf(numbers[at + 1])]] : []));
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
      case "longitude":
      case "latitude":
        if (parent === "Location")
          this.line = [
            name === "longitude" ? [numberOf(text), this.line[0]?.[1]] : [this.line[0]?.[0], numberOf(text)],
          ];
        return;
      case "Point":
      case "Model":
        this.parts.push({ type: "Point", coordinates: this.line[0] ?? [] });
        break;
      case "LinearRing":
        if (parent === "outerBoundaryIs") this.rings.unshift(this.line);
        else if (parent === "innerBoundaryIs" || parent === "Polygon") this.rings.push(this.line);
        else this.parts.push({ type: "Polygon", coordinates: [this.line] });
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
