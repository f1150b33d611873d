import type { MultiPolygon, Polygon, Position } from "geojson";
import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import type { Drawing } from "./drawing";
import { placedRows } from "./placed-rows";
import { XML_DECLARATION, xmlText } from "./xml-text";

export const KML_HEAD = `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n`;
export const KML_TAIL = "</Document></kml>\n";

/** Google Earth reads a name as HTML, even once it is escaped as XML. */
export function nameText(text: string): string {
  return xmlText(text.replaceAll("<", "‹").replaceAll(">", "›"));
}

function polygonKml(rings: Position[][]): string {
  const boundaries = rings.map((ring, at) => {
    const side = at === 0 ? "outerBoundaryIs" : "innerBoundaryIs";
    return `<${side}><LinearRing><coordinates>${ring.join(" ")}</coordinates></LinearRing></${side}>`;
  });
  return `<Polygon>${boundaries.join("")}</Polygon>`;
}

function outlineKml(outline: Polygon | MultiPolygon): string {
  return outline.type === "Polygon"
    ? polygonKml(outline.coordinates)
    : `<MultiGeometry>${outline.coordinates.map(polygonKml).join("")}</MultiGeometry>`;
}

/** Spells a row as a placemark. An empty cell is left out, unless `keepsEmpty` is true for its column. */
export function placemarkSpeller(
  { positionAt, others }: ReturnType<typeof placedRows>,
  { labels, outlines }: Pick<Drawing, "labels" | "outlines"> = {},
): (row: number, keepsEmpty: boolean[], style?: string) => string {
  const named = labels ? { name: "", values: labels } : others[0];
  const name = named ? cellSpeller(named, nameText) : () => "";
  const data = others.map((column) => {
    const opening = `<Data name="${xmlText(column.name)}"><value>`;
    const wrap = (value: string): string => `${opening}${value}</value></Data>`;
    return { cell: cellSpeller(column, (text) => wrap(xmlText(text)), wrap), empty: wrap("") };
  });
  return (row, keepsEmpty, style = "") => {
    let cells = "";
    for (let at = 0; at < data.length; at++) cells += data[at].cell(row) || (keepsEmpty[at] ? data[at].empty : "");
    const outline = outlines?.[row];
    const position = positionAt(row);
    const shape = outline ? outlineKml(outline) : position && `<Point><coordinates>${position}</coordinates></Point>`;
    return `<Placemark><name>${name(row)}</name>${style}<ExtendedData>${cells}</ExtendedData>${shape}</Placemark>\n`;
  };
}

export function kmlBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  const placed = placedRows(columns, positions);
  const placemark = placemarkSpeller(placed);
  // The first placemark names every column, so that empty ones and their order survive.
  const [all, none] = [placed.others.map(() => true), placed.others.map(() => false)];
  return inPieces(KML_HEAD, rowCountOf(columns[0]), (row) => placemark(row, row === 0 ? all : none), KML_TAIL);
}
