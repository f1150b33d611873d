import type { TextColumn } from "@/lib/damage/buildings";

export interface OutputColumn {
  name: string;
  /** NaN and "" are empty cells. */
  values: ArrayLike<number> | readonly string[] | TextColumn;
  /** Numbers are rounded to this many places. Without it they keep every digit. */
  decimals?: number;
}

export function rowCountOf({ values }: OutputColumn): number {
  return "codes" in values ? values.codes.length : values.length;
}

export function holdsNumbers(values: OutputColumn["values"]): values is ArrayLike<number> {
  return !("codes" in values) && typeof values[0] !== "string";
}

export function numberText(value: number, { values, decimals }: OutputColumn): string {
  if (!Number.isFinite(value)) return "";
  if (decimals !== undefined) return String(Number(value.toFixed(decimals)));
  // Single precision holds about seven digits, and the rest would be noise.
  return String(values instanceof Float32Array ? Number(value.toPrecision(7)) : value);
}

/** Gives each row's cell as a format spells it, and "" for an empty one. Repeated texts are spelled only once. */
export function cellSpeller(
  column: OutputColumn,
  spellText: (text: string) => string,
  spellNumber: (digits: string) => string = (digits) => digits,
): (row: number) => string {
  const { values } = column;
  if ("codes" in values) {
    const spelled = values.values.map((text) => text && spellText(text));
    return (row) => spelled[values.codes[row]];
  }
  if (!holdsNumbers(values)) return (row) => values[row] && spellText(values[row]);
  return (row) => {
    const digits = numberText(values[row], column);
    return digits && spellNumber(digits);
  };
}

/** Joins a head, every row and a tail into pieces of a size that is cheap to write. */
export function* inPieces(
  head: string,
  rowCount: number,
  rowText: (row: number) => string,
  tail: string,
): Generator<Uint8Array> {
  let piece = head;
  for (let row = 0; row < rowCount; row++) {
    piece += rowText(row);
    if (piece.length < 2 ** 16) continue;
    yield Buffer.from(piece);
    piece = "";
  }
  yield Buffer.from(piece + tail);
}
