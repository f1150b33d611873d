import { type Progress, within } from "@/lib/threads/progress";
import { type ByteSource, watched } from "../bytes/byte-source";
import { listed } from "../meaning/wording";
import { Grid } from "../rows/grid";
import { findHeader, HEADER_SEARCH_ROWS, NoTableError } from "../rows/header";
import { PLACES, type Rows } from "../rows/rows";
import { readSheet, type SheetListener } from "./xlsx-sheet";
import { openWorkbook } from "./xlsx-workbook";

class SheetTable implements SheetListener {
  grid: Grid | undefined;
  /** The filled rows that are searched for a header. */
  readonly top: string[][] = [];
  private readonly topNumbers: number[] = [];
  private searched = false;

  constructor(private readonly rows: Rows) {}

  row(number: number, cells: string[]): void {
    if (this.searched) this.grid?.add(number, cells);
    else {
      this.topNumbers.push(number);
      if (this.top.push(cells) === HEADER_SEARCH_ROWS) this.search();
    }
  }

  merged(column: number, firstNumber: number, lastNumber: number): void {
    this.search();
    this.grid?.spread(column, firstNumber, lastNumber);
  }

  search(): void {
    const header = this.searched ? undefined : findHeader(this.top, this.rows.options);
    this.searched = true;
    // Without positions to go by, only the same header shows that a later sheet continues the table.
    if (
      !header ||
      (this.rows.options.plain && this.rows.count > 0 && !header.names.every((name) => this.rows.fields.has(name)))
    )
      return;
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
    const sheet = new SheetTable(rows);
    const share = within(progress, at / workbook.sheets.length, (at + 1) / workbook.sheets.length);
    if (!hidden) await readSheet(watched(source, share), workbook, sheet);
    sheet.search();
    if (sheet.grid) {
      read.push(name);
      rows.fill(PLACES.sheet, name, firstRow);
    } else if (hidden || sheet.top.length > 1) left.push(name);
    tops.push(...sheet.top);
  }
  if (read.length === 0) throw new NoTableError(tops, rows.options);
  if (read.length > 1) rows.warnings.add(`These sheets were read as one table: ${listed(read)}.`);
  if (left.length > 0)
    rows.warnings.add(`Sheets that are hidden or hold something else were left out: ${listed(left)}.`);
}
