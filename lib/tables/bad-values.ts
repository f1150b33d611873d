import { InputError } from "@/lib/formats/input-error";
import { listed } from "@/lib/formats/meaning/wording";
import type { PlainTable } from "@/lib/formats/read-plain-table";

const MOST_NAMED = 10;

/** Gathers the cells that cannot be read, so that one message names them by row and column. */
export class BadValues {
  private count = 0;
  private readonly first: { row: number; sentence: string }[] = [];

  constructor(private readonly table: PlainTable) {}

  add(row: number, { name, values }: PlainTable["columns"][number], expected: string): void {
    this.count++;
    if (this.first.length === MOST_NAMED && row >= this.first[MOST_NAMED - 1].row) return;
    const text = listed([values.values[values.codes[row]]]);
    this.first.push({ row, sentence: `At ${this.table.where(row)}, column "${name}": ${text} is not ${expected}.` });
    this.first.sort((a, b) => a.row - b.row).splice(MOST_NAMED);
  }

  /** `isBad` is given the index of each of the column's texts. */
  addTexts(column: PlainTable["columns"][number], isBad: (code: number) => boolean, expected: string): void {
    const verdicts = column.values.values.map((_, code) => isBad(code));
    if (!verdicts.includes(true)) return;
    column.values.codes.forEach((code, row) => {
      if (verdicts[code]) this.add(row, column, expected);
    });
  }

  /** Refuses the table if it has any, unless they may count as missing. Then it gives the notes that say so. */
  settle(asMissing: boolean): string[] {
    if (this.count === 0) return [];
    const count = this.count.toLocaleString("en");
    const sentences = this.first.map(({ sentence }) => sentence);
    if (asMissing) return [`Bad values, taken as missing: ${count}.`, ...sentences];
    const heading = `Bad values: ${count}. Mend them, or take them as missing (--bad-as-missing).`;
    throw new InputError([heading, ...sentences].join("\n"));
  }
}
