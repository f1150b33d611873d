import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import { placedRows } from "./placed-rows";
import { XML_DECLARATION, xmlText } from "./xml-text";
import { zipBytes } from "./zip";

export function kmlBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  const { positionAt, others } = placedRows(columns, positions);
  const name = others.length > 0 ? cellSpeller(others[0], xmlText) : () => "";
  const cells = others.map((column) => {
    const opening = `<Data name="${xmlText(column.name)}"><value>`;
    const data = (value: string): string => `${opening}${value}</value></Data>`;
    const cell = cellSpeller(column, (text) => data(xmlText(text)), data);
    // The first placemark names every column, so that empty ones and their order survive.
    return (row: number): string => cell(row) || (row === 0 ? data("") : "");
  });
  const placemark = (row: number): string => {
    let data = "";
    for (const cell of cells) data += cell(row);
    const position = positionAt(row);
    const point = position && `<Point><coordinates>${position}</coordinates></Point>`;
    return `<Placemark><name>${name(row)}</name><ExtendedData>${data}</ExtendedData>${point}</Placemark>\n`;
  };
  const head = `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n`;
  return inPieces(head, rowCountOf(columns[0]), placemark, "</Document></kml>\n");
}

export function kmzBytes(columns: OutputColumn[], positions?: Positions): Iterable<Uint8Array> {
  return zipBytes({ "doc.kml": kmlBytes(columns, positions) });
}
