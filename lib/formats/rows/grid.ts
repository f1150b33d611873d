import type { Field } from "./field";
import { NO_POSITION } from "./footprint";
import { isMissing, parseCoordinate } from "./numbers";
import { geometryInCell, isBarePair } from "./position-cell";
import { type AxisColumns, axisColumns, namedOrder } from "./position-columns";
import type { Rows } from "./rows";

/** How far down a header is looked for. */
export const HEADER_SEARCH_ROWS = 100;

export interface Header {
  /** Its index among the rows searched. */
  at: number;
  names: string[];
  position: AxisColumns | { cell: number };
}

function filledCount(cells: string[]): number {
  return cells.filter((cell) => cell.trim()).length;
}

/** A header of two rows leaves a cell empty where it is merged with the one above. */
function namesAt(top: string[][], at: number): string[] {
  const above = at > 0 && filledCount(top[at - 1]) > 1 ? top[at - 1] : [];
  return Array.from({ length: Math.max(top[at].length, above.length) }, (_, column) =>
    (top[at][column]?.trim() || above[column]?.trim() || "").replace(/\s+/g, " "),
  );
}

/** Titles may stand above the header, so it is the row that names the position. */
export function findHeader(top: string[][], projected: boolean): Header | undefined {
  for (const [at, cells] of top.entries()) {
    const position = axisColumns(cells, projected);
    if (position) return { at, names: namesAt(top, at), position };
  }
  // A form's location question can have any name, so a position in one cell is known by its content.
  let at = 0;
  for (const [row, cells] of top.entries()) {
    const cell = row === 0 ? -1 : cells.findIndex((text) => geometryInCell(text.trim()));
    if (cell >= 0 && top[at][cell] && !geometryInCell(top[at][cell].trim())) {
      return { at, names: namesAt(top, at), position: { cell } };
    }
    if (filledCount(cells) > filledCount(top[at])) at = row;
  }
  return undefined;
}

export function noHeaderMessage(top: string[][]): string {
  const widest = top.reduce((best, cells) => (filledCount(cells) > filledCount(best) ? cells : best), []);
  if (widest.length === 0) return "It is empty.";
  const names = widest.filter(Boolean).join(", ").replace(/\p{C}/gu, "").slice(0, 200);
  return (
    `No column holds a position. Expected a header with lon and lat (or boylam and enlem, or x and y), ` +
    `or a column of WKT or geopoints, and found: ${names}. Addresses are not geocoded.`
  );
}

function distinctNames(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((typed, at) => {
    const name = typed || `column ${at + 1}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} ${count}` : name;
  });
}

/** Feeds the rows below a header to the collector. */
export class Grid {
  private readonly fields: (Field | null)[];
  private readonly lonFirst: boolean | undefined;
  private marksSeen = 0;

  constructor(
    private readonly rows: Rows,
    private readonly header: Header,
  ) {
    const { names, position } = header;
    const taken = Object.values(position);
    this.fields = distinctNames(names).map((name, at) =>
      taken.includes(at) || /^(wkt|geometry|geom|the_geom)$/i.test(name) ? null : rows.field(name),
    );
    const order = "cell" in position ? namedOrder(names[position.cell]) : undefined;
    this.lonFirst = order && order === "lon-lat";
  }

  /** With `fault`, the row is skipped for that reason. */
  add(number: number, cells: string[], fault?: string): void {
    const { rows, fields } = this;
    const { names, position } = this.header;
    const column = "cell" in position ? position.cell : position.x;
    const text = cells[column]?.trim() ?? "";
    // Empty rows, and the header again where files were joined, are not rows.
    if (text === names[column] || (text === "" && filledCount(cells) === 0)) return;

    const width = Math.min(cells.length, fields.length);
    for (let at = 0; at < width; at++) fields[at]?.set(rows.count, cells[at].trim());
    if (fault) rows.addFault(number, `${fault} The row reads: ${cells.join(" | ").slice(0, 300)}`);
    else if ("cell" in position) this.addCell(number, text);
    else this.addAxes(number, text, cells[position.y]?.trim() ?? "");
  }

  private addAxes(number: number, xText: string, yText: string): void {
    const { rows } = this;
    const [x, y] = [parseCoordinate(xText), parseCoordinate(yText)];
    if (Number.isFinite(x) && Number.isFinite(y)) {
      if (this.marksSeen++ < HEADER_SEARCH_ROWS) {
        for (const text of [xText, yText])
          for (const mark of text.match(/[.,](?=\d+$)/) ?? []) rows.decimalMarks.add(mark);
      }
      rows.addPoint(number, x, y);
    } else if (isMissing(xText) && isMissing(yText)) rows.addFault(number, NO_POSITION);
    else rows.addFault(number, `The position "${xText}", "${yText}" is not a pair of numbers.`);
  }

  private addCell(number: number, text: string): void {
    const { rows } = this;
    const geometry = geometryInCell(text, this.lonFirst);
    if (this.lonFirst === undefined && rows.options.swapAxes === undefined && isBarePair(text)) {
      rows.warnings.add(
        "Each position is two numbers in one cell. They were read as latitude, then longitude: check the map.",
      );
    }
    if (geometry || isMissing(text)) rows.addGeometry(number, geometry);
    else rows.addFault(number, `The position "${text.slice(0, 80)}" cannot be read.`);
  }
}
