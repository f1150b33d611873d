import type { TextColumn } from "@/lib/damage/buildings";

/** Once a field has this many values and nine in ten were new, it is taken for ids or measurements, and lookups stop. */
const UNIQUE_RUN = 2048;

/** V8 keeps a longer substring as a view that holds its whole parent in memory. */
const LONGEST_COPIED_SLICE = 12;

export function grown<Numbers extends Uint32Array | Float64Array>(numbers: Numbers, length: number): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(length);
  larger.set(numbers);
  return larger;
}

/** One named column while it is being read. Code 0 is the empty cell. */
export class Field {
  readonly values: string[] = [""];
  private storage = new Uint32Array(256);
  private index: Map<string, number> | null = new Map([["", 0]]);
  private filled = 0;
  private lastText = "";
  private lastCode = 0;

  constructor(readonly name: string) {}

  set(row: number, text: string): void {
    if (text === "") return;
    if (text !== this.lastText) {
      this.lastCode = this.index?.get(text) ?? this.add(text);
      this.lastText = text;
    }
    if (row >= this.storage.length) this.storage = grown(this.storage, 2 * row);
    this.storage[row] = this.lastCode;
    this.filled++;
  }

  private add(text: string): number {
    const own = text.length > LONGEST_COPIED_SLICE ? ` ${text}`.slice(1) : text;
    const code = this.values.push(own) - 1;
    if (code >= UNIQUE_RUN && code > 0.9 * this.filled) this.index = null;
    this.index?.set(own, code);
    return code;
  }

  get isEmpty(): boolean {
    return this.filled === 0;
  }

  at(row: number): string {
    return row < this.storage.length ? this.values[this.storage[row]] : "";
  }

  /** Indexes into `values`, where a text may stand twice. */
  codesOf(rows: Uint32Array): Uint32Array {
    const { storage } = this;
    const codes = new Uint32Array(rows.length);
    for (let at = 0; at < rows.length && rows[at] < storage.length; at++) codes[at] = storage[rows[at]];
    return codes;
  }

  /** The given rows, with each of their texts stored once. */
  column(rows: Uint32Array, respell?: (text: string) => string): TextColumn {
    const codes = this.codesOf(rows);
    const renumbered = new Int32Array(this.values.length).fill(-1);
    const index = new Map<string, number>();
    for (let at = 0; at < codes.length; at++) {
      const code = codes[at];
      if (renumbered[code] < 0) {
        const text = respell ? respell(this.values[code]) : this.values[code];
        renumbered[code] = index.get(text) ?? index.size;
        index.set(text, renumbered[code]);
      }
      codes[at] = renumbered[code];
    }
    return { values: [...index.keys()], codes };
  }
}
