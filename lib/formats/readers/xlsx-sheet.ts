import type { ByteSource } from "../bytes/byte-source";
import { type Attribute, readXml, type XmlHandler } from "../bytes/xml";
import { unescaped, type Workbook } from "./xlsx-workbook";

/** Rows are numbered from 1, as Excel shows them, and columns from 0. */
export interface SheetListener {
  /** Only rows that hold something. */
  row(number: number, cells: string[]): void;
  /** Comes after all rows. */
  merged?(column: number, firstNumber: number, lastNumber: number): void;
}

/** Excel's own limit. */
const MOST_COLUMNS = 16_384;

/** "C7" is column 2. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = 26 * column + (reference.charCodeAt(at) & 31);
  return Math.min(column, MOST_COLUMNS) - 1;
}

class SheetReader implements XmlHandler {
  private number = 0;
  private cells: string[] = [];
  private column = -1;
  private type = "";
  private style = 0;
  private text = "";

  constructor(
    private readonly workbook: Workbook,
    private readonly listener: SheetListener,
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
      this.listener.merged?.(columnOf(from), first, last);
    }
  }

  close(name: string, text: string, parent: string): void {
    if (name === "v") this.text = this.valueText(text);
    else if (name === "t" && parent !== "rPh") this.text += unescaped(text);
    else if (name === "c" && this.text !== "") {
      while (this.cells.length < this.column) this.cells.push("");
      this.cells[this.column] = this.text;
      this.text = "";
    } else if (name === "row" && this.cells.length > 0) {
      this.listener.row(this.number, this.cells);
      this.cells = [];
    }
  }

  private valueText(stored: string): string {
    if (this.type === "s") return this.workbook.sharedStrings[Number(stored)] ?? "";
    if (this.type === "b") return stored === "1" ? "true" : "false";
    return stored && (this.type === "" || this.type === "n")
      ? this.workbook.numberText(stored, this.style)
      : unescaped(stored);
  }
}

/** Streams one sheet's cells as text. A formula gives its last result. */
export function readSheet(source: ByteSource, workbook: Workbook, listener: SheetListener): Promise<void> {
  return readXml(source, new SheetReader(workbook, listener));
}
