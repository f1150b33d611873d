import { type Progress, within } from "@/lib/threads/progress";
import { type ByteSource, watched } from "../bytes/byte-source";
import { type Attribute, readXml, type XmlHandler } from "../bytes/xml";
import { listed } from "../meaning/wording";
import { Grid } from "../rows/grid";
import { findHeader, HEADER_SEARCH_ROWS, NoTableError } from "../rows/header";
import { PLACES, type Rows } from "../rows/rows";
import { openWorkbook, unescaped, type Workbook } from "./xlsx-workbook";

/** Excel's own limit. */
const MOST_COLUMNS = 16_384;

/** "C7" is column 2. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = 26 * column + (reference.charCodeAt(at) & 31);
  return Math.min(column, MOST_COLUMNS) - 1;
}

class SheetReader implements XmlHandler {
  grid: Grid | undefined;
  /** The filled rows that are searched for a header. */
  readonly top: string[][] = [];
  private readonly topNumbers: number[] = [];
  private searched = false;
  private number = 0;
  private cells: string[] = [];
  private column = -1;
  private type = "";
  private style = 0;
  private text = "";

  constructor(
    private readonly rows: Rows,
    private readonly workbook: Workbook,
  ) {}

  open(name: string, attribute: Attribute): undefined {
    if (name === "c") {
      const reference = attribute("r");
      this.column = reference ? columnOf(reference) : this.column + 1;
      this.type = attribute("t");
      this.style = Number(attribute("s"));
    } else if (name === "row") {
      this.number = Number(attribute("r")) || this.number + 1;
      this.column = -1;
    } else if (name === "mergeCell") {
      const [from, to = from] = attribute("ref").split(":");
      const [first, last] = [from, to].map((corner) => Number(corner.replace(/\D/g, "")));
      this.grid?.spread(columnOf(from), first, last);
    }
  }

  close(name: string, text: string, parent: string): void {
    if (name === "v") this.text = this.valueText(text);
    else if (name === "t" && parent !== "rPh") this.text += unescaped(text);
    else if (name === "c" && this.text !== "") {
      while (this.cells.length < this.column) this.cells.push("");
      this.cells[this.column] = this.text;
      this.text = "";
    } else if (name === "row" && this.cells.length > 0) this.endRow();
    else if (name === "sheetData") this.search();
  }

  private valueText(stored: string): string {
    if (this.type === "s") return this.workbook.sharedStrings[Number(stored)] ?? "";
    if (this.type === "b") return stored === "1" ? "true" : "false";
    return stored && (this.type === "" || this.type === "n")
      ? this.workbook.numberText(stored, this.style)
      : unescaped(stored);
  }

  private endRow(): void {
    if (this.searched) this.grid?.add(this.number, this.cells);
    else {
      this.topNumbers.push(this.number);
      if (this.top.push(this.cells) === HEADER_SEARCH_ROWS) this.search();
    }
    this.cells = [];
  }

  private search(): void {
    const header = this.searched ? undefined : findHeader(this.top, this.rows.options);
    this.searched = true;
    if (!header) return;
    this.grid = new Grid(this.rows, header);
    for (let at = header.at + 1; at < this.top.length; at++) this.grid.add(this.topNumbers[at], this.top[at]);
  }
}

/** Reads every visible sheet that has positions: teams often keep one sheet for each district or grade. */
export async function readXlsx(members: ByteSource[], rows: Rows, progress: Progress): Promise<void> {
  const workbook = await openWorkbook(members);
  const read: string[] = [];
  const left: string[] = [];
  const tops: string[][] = [];
  // Numbers are stored with a point, however they are shown.
  rows.decimalMarks.add(".");
  for (const [at, { name, hidden, source }] of workbook.sheets.entries()) {
    const { firstRow } = rows.startPart("XLSX", `sheet "${name}", row`);
    const sheet = new SheetReader(rows, workbook);
    const share = within(progress, at / workbook.sheets.length, (at + 1) / workbook.sheets.length);
    if (!hidden) await readXml(watched(source, share), sheet);
    if (sheet.grid) {
      read.push(name);
      rows.fill(PLACES.sheet, name, firstRow);
    } else if (hidden || sheet.top.length > 1) left.push(name);
    tops.push(...sheet.top);
  }
  if (read.length === 0) throw new NoTableError(tops, rows.options);
  if (read.length > 1) rows.warnings.add(`These sheets were read as one table: ${listed(read)}.`);
  if (left.length > 0) rows.warnings.add(`Sheets that are hidden or have no positions were left out: ${listed(left)}.`);
}
