import Papa from "papaparse";
import type { ByteSource } from "../bytes/byte-source";
import { textOf } from "../bytes/text";
import { unguardFormula } from "../formula-guard";
import { InputError } from "../input-error";
import { checkItemLength } from "../limits";
import { Grid } from "../rows/grid";
import { findHeader, HEADER_SEARCH_ROWS, type Header, NoTableError } from "../rows/header";
import type { Rows } from "../rows/rows";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_CHARS = 2 ** 16;

function parse(text: string, separator: string, more: boolean, preview = 0): Papa.ParseResult<string[]> {
  const parsed: Papa.ParseResult<string[]> = new Papa.Parser({
    delimiter: separator,
    newline: "\n",
    preview,
    fastMode: false,
  }).parse(text, 0, more);
  if (text.includes("'")) parsed.data = parsed.data.map((cells) => cells.map(unguardFormula));
  return parsed;
}

/** The separator is the one that gives a header with a position in it, and the most rows as wide as that header. */
function findLayout(sample: string, rows: Rows): { separator: string; header: Header } {
  const trials = SEPARATORS.map((separator) => {
    const top = parse(sample, separator, false, HEADER_SEARCH_ROWS).data;
    const header = findHeader(top, rows.options);
    const width = header?.names.length ?? Math.max(0, ...top.map((cells) => cells.length));
    const even = width > 1 ? top.filter((cells) => cells.length === width).length : 0;
    return { separator, top, header, width, even, named: "x" in (header?.position ?? {}) };
  }).sort((one, other) => Number(other.named) - Number(one.named) || other.even - one.even || other.width - one.width);
  const { separator, header } = trials.find((trial) => trial.header) ?? trials[0];
  if (!header) throw new NoTableError(trials[0].top, rows.options);
  return { separator, header };
}

function lineBreaksIn(cells: string[]): number {
  let count = 0;
  for (const cell of cells) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) count++;
  return count;
}

class CsvBody {
  private readonly separator: string;
  private readonly header: Header;
  private readonly grid: Grid;
  private records = 0;
  private line = 1;
  private narrowest = Number.POSITIVE_INFINITY;

  constructor(sample: string, rows: Rows) {
    ({ separator: this.separator, header: this.header } = findLayout(sample, rows));
    rows.startPart("CSV", "line");
    this.grid = new Grid(rows, this.header);
  }

  /** Takes the whole rows of the text, and returns what is left of it. */
  take(text: string, more: boolean): string {
    const { data, errors, meta } = parse(text, this.separator, more);
    const quoted = text.includes('"');
    const misquoted = new Set(errors.map(({ row }) => row));
    for (let at = 0; at < data.length; at++) {
      const cells = data[at];
      const breaks = quoted ? lineBreaksIn(cells) : 0;
      if (misquoted.has(at) && breaks > 0) {
        throw new InputError(
          `A quotation mark on line ${this.line} is not closed, so the rows after it run together. The file may be cut off.`,
        );
      }
      if (this.records++ > this.header.at) {
        const fault = misquoted.has(at) ? "A quotation mark is out of place." : this.widthFault(cells, more);
        this.grid.add(this.line, cells, fault);
      }
      this.line += 1 + breaks;
    }
    return text.slice(meta.cursor);
  }

  private widthFault(cells: string[], more: boolean): string | undefined {
    const width = this.header.names.length;
    if (cells.length > width && cells.slice(width).some((cell) => cell.trim())) {
      return `It has ${cells.length} cells and the header has ${width}: a value with the separator in it needs quotation marks.`;
    }
    // Only the last row comes without a line end, and a download that stopped there may have lost digits too.
    if (!more && cells.length < Math.min(width, this.narrowest) && this.narrowest >= width)
      return "The last row is cut off.";
    if (cells.length > 1) this.narrowest = Math.min(this.narrowest, cells.length);
    return undefined;
  }
}

export async function readCsv(source: ByteSource, rows: Rows): Promise<void> {
  let body: CsvBody | undefined;
  let pieces: string[] = [];
  let length = 0;
  let wanted = SAMPLE_CHARS;
  const takeRows = (): CsvBody => {
    // Unlike +, joining gives a flat string, which is faster to scan.
    const text = pieces.join("");
    body ??= new CsvBody(text, rows);
    pieces = [body.take(text, true)];
    length = pieces[0].length;
    // Waiting for twice as much keeps the time linear when one row spans many pieces.
    wanted = 2 * length;
    return body;
  };
  for await (const piece of textOf(source)) {
    pieces.push(piece);
    length += piece.length;
    checkItemLength(length, "One row, perhaps with a quotation mark that is not closed,");
    if (length >= wanted) takeRows();
  }
  takeRows().take(pieces[0], false);
}
