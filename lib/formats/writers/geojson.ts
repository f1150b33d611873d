import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import type { Drawing } from "./drawing";
import { placedRows } from "./placed-rows";

function featureSpeller(columns: OutputColumn[], positions?: Positions, drawing?: Drawing): (row: number) => string {
  const { positionAt, others } = placedRows(columns, positions);
  const keys = others.map(({ name }, at) => `${at ? "," : ""}${JSON.stringify(name)}:`);
  const cells = others.map((column) => cellSpeller(column, JSON.stringify));
  return (row) => {
    let properties = "";
    for (let at = 0; at < cells.length; at++) properties += keys[at] + (cells[at](row) || "null");
    const position = positionAt(row);
    const point = position ? `{"type":"Point","coordinates":[${position}]}` : "null";
    const geometry = drawing?.outlines?.[row] ? JSON.stringify(drawing.outlines[row]) : point;
    return `{"type":"Feature","properties":{${properties}},"geometry":${geometry}}`;
  };
}

export function geoJsonBytes(columns: OutputColumn[], positions?: Positions, drawing?: Drawing): Iterable<Uint8Array> {
  const feature = featureSpeller(columns, positions, drawing);
  const rowText = (row: number): string => (row ? ",\n" : "\n") + feature(row);
  return inPieces('{"type":"FeatureCollection","features":[', rowCountOf(columns[0]), rowText, "\n]}\n");
}

export function geoJsonLinesBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  const feature = featureSpeller(columns, positions);
  return inPieces("", rowCountOf(columns[0]), (row) => `${feature(row)}\n`, "");
}
