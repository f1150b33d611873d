import { SHEET_ROWS } from "@/lib/exports/choices";
import { InputError } from "../input-error";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import { XML_DECLARATION, xmlText } from "./xml-text";
import { zipBytes } from "./zip";

const SCHEMAS = "http://schemas.openxmlformats.org";
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA_TYPE = "application/vnd.openxmlformats";

function relationship(type: string, target: string): string {
  const link = `<Relationship Id="rId1" Type="${RELATION}/${type}" Target="${target}"/>`;
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${link}</Relationships>`;
}

/** The least that ECMA-376 asks of a workbook. */
const FRAME = {
  "[Content_Types].xml": [
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    `<Default Extension="rels" ContentType="${MEDIA_TYPE}-package.relationships+xml"/>`,
    `<Override PartName="/xl/workbook.xml" ContentType="${MEDIA_TYPE}-officedocument.spreadsheetml.sheet.main+xml"/>`,
    `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${MEDIA_TYPE}-officedocument.spreadsheetml.worksheet+xml"/>`,
    "</Types>",
  ].join(""),
  "_rels/.rels": relationship("officeDocument", "xl/workbook.xml"),
  "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATION}"><sheets><sheet name="Aftermap" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  "xl/_rels/workbook.xml.rels": relationship("worksheet", "worksheets/sheet1.xml"),
};

/** A cell typed as a string is never run as a formula. Excel spells a control character as _x0001_. */
function textCell(text: string): string {
  const spell = (sign: string): string => `_x${sign.charCodeAt(0).toString(16).padStart(4, "0")}_`;
  const escaped = text.replace(/_(?=x[\da-f]{4})|[^\t\n -\ufffd]/gi, spell);
  return `<c t="inlineStr"><is><t>${xmlText(escaped)}</t></is></c>`;
}

export function xlsxBytes(columns: OutputColumn[]): Iterable<Uint8Array> {
  const rowCount = rowCountOf(columns[0]);
  if (rowCount > SHEET_ROWS) {
    throw new InputError(
      `A sheet holds ${SHEET_ROWS.toLocaleString("en")} rows, and this table has ${rowCount.toLocaleString("en")}. Use .csv.`,
    );
  }
  const cells = columns.map((column) => cellSpeller(column, textCell, (digits) => `<c><v>${digits}</v></c>`));
  const rowText = (row: number): string => {
    let text = `<row r="${row + 2}">`;
    for (const cell of cells) text += cell(row) || "<c/>";
    return `${text}</row>`;
  };
  const header = `<row r="1">${columns.map(({ name }) => textCell(name)).join("")}</row>`;
  const head = `${XML_DECLARATION}<worksheet xmlns="${SPREADSHEET}"><sheetData>${header}`;
  return zipBytes({
    ...Object.fromEntries(Object.entries(FRAME).map(([name, xml]) => [name, [Buffer.from(XML_DECLARATION + xml)]])),
    "xl/worksheets/sheet1.xml": inPieces(head, rowCount, rowText, "</sheetData></worksheet>"),
  });
}
