import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import { placedRows } from "./placed-rows";

function featureSpeller(columns: OutputColumn[], positions?: Positions): (row: number) => string {
  const { positionAt, others } = placedRows(columns, positions);
  const keys = others.map(({ name }, at) => `${at ? "," : ""}${JSON.stringify(name)}:`);
  const cells = others.map((column) => cellSpeller(column, JSON.stringify));
  return (row) => {
    let properties = "";
    for (let at = 0; at < cells.length; at++) properties += keys[at] + (cells[at](row) || "null");
    const position = positionAt(row);
    const geometry = position ? `{"type":"Point","coordinates":[${position}]}` : "null";
    return `{"type":"Feature","properties":{${properties}},"geometry":${geometry}}`;
  };
}

export function geoJsonBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  const feature = featureSpeller(columns, positions);
  const rowText = (row: number): string => (row ? ",\n" : "\n") + feature(row);
  return inPieces('{"type":"FeatureCollection","features":[', rowCountOf(columns[0]), rowText, "\n]}\n");
}

export function geoJsonLinesBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  const feature = featureSpeller(columns, positions);
  return inPieces("", rowCountOf(columns[0]), (row) => `${feature(row)}\n`, "");
}
