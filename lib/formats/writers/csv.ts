import { guardFormula } from "../formula-guard";
import { holdsNumbers, numberText, type OutputColumn, rowCountOf } from "./columns";

const PIECE_BYTES = 2 ** 18;
/** More than any number needs. */
const NUMBER_BYTES = 32;
const [LINE_END, MINUS, POINT, ZERO] = Buffer.from("\n-.0");

/** Cells go straight into bytes: making a string of each of millions of numbers would take most of the time. */
class Piece {
  bytes = Buffer.allocUnsafe(2 * PIECE_BYTES);
  length = 0;

  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + count));
  }

  copy(cell: Uint8Array): void {
    this.reserve(cell.length + 1);
    const { bytes, length } = this;
    for (let at = 0; at < cell.length; at++) bytes[length + at] = cell[at];
    this.length += cell.length;
  }

  text(text: string): void {
    this.reserve(3 * text.length + 1);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127) {
        this.length += bytes.write(text, length);
        return;
      }
      bytes[length + at] = code;
    }
    this.length += text.length;
  }

  /** Writes `whole` and then `fraction`, which has `places` digits, without its trailing zeros. */
  decimal(negative: boolean, whole: number, fraction: number, places: number): void {
    this.reserve(NUMBER_BYTES);
    if (negative) this.bytes[this.length++] = MINUS;
    let width = 1;
    for (let limit = 10; whole >= limit; limit *= 10) width++;
    this.digits(whole, width);
    if (fraction === 0) return;
    this.bytes[this.length++] = POINT;
    this.digits(fraction, places);
    while (this.bytes[this.length - 1] === ZERO) this.length--;
  }

  private digits(value: number, width: number): void {
    const { bytes, length } = this;
    for (let at = length + width - 1, rest = value | 0; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
    this.length += width;
  }
}

function spellText(text: string): string {
  const guarded = guardFormula(text);
  // Every separator is quoted, since a spreadsheet set to another one would split the cell and run its second half.
  return /[",;\t|\n\r]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function cellWriter(column: OutputColumn, piece: Piece): (row: number) => void {
  const { values, decimals } = column;
  if ("codes" in values) {
    if (values.values.length > values.codes.length / 8)
      return (row) => piece.text(spellText(values.values[values.codes[row]]));
    const cells = values.values.map((text) => Buffer.from(spellText(text)));
    return (row) => piece.copy(cells[values.codes[row]]);
  }
  if (!holdsNumbers(values)) return (row) => piece.text(spellText(values[row]));

  const places = decimals ?? 9;
  const scale = 10 ** places;
  return (row) => {
    const value = values[row];
    const size = Math.abs(value);
    const scaled = Math.round(size * scale);
    // Both halves must fit 32 bits, and without `decimals` the digits must give back the very same number.
    if (places <= 9 && size < 1e6 && (decimals !== undefined || scaled / scale === size)) {
      const whole = Math.floor(scaled / scale);
      piece.decimal(value < 0 && scaled > 0, whole, scaled - whole * scale, places);
    } else piece.text(numberText(value, column));
  };
}

export function* csvBytes(columns: OutputColumn[], separator: string): Generator<Uint8Array> {
  const piece = new Piece();
  piece.text(`${columns.map(({ name }) => spellText(name)).join(separator)}\n`);
  const writers = columns.map((column) => cellWriter(column, piece));
  const between = separator.charCodeAt(0);
  const rowCount = rowCountOf(columns[0]);
  for (let row = 0; row < rowCount; row++) {
    for (let at = 0; at < writers.length; at++) {
      writers[at](row);
      piece.bytes[piece.length++] = between;
    }
    piece.bytes[piece.length - 1] = LINE_END;
    if (piece.length < PIECE_BYTES) continue;
    yield Buffer.from(piece.bytes.subarray(0, piece.length));
    piece.length = 0;
  }
  yield piece.bytes.subarray(0, piece.length);
}
