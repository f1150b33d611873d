import type { Positions, TextColumn } from "@/lib/damage/buildings";
import { type Progress, silent } from "@/lib/threads/progress";
import { faultOfFile } from "./bytes/byte-source";
import { collectRows } from "./collect-rows";
import { InputError } from "./input-error";
import { convertPositions } from "./meaning/positions";
import type { InputFile, ReadOptions, Skipped } from "./reading";
import { isPlace, type Rows } from "./rows/rows";

/** A table with nothing interpreted: names and texts as typed, in the file's order. */
export interface PlainTable {
  rowCount: number;
  columns: { name: string; values: TextColumn }[];
  /** NaN where a row has none. Null if no row has one. */
  positions: Positions | null;
  /** Such as "line 7". */
  where(row: number): string;
  /** For `numberReader`. */
  decimalMarks: Set<string>;
  /** Only rows whose cells cannot be told apart. */
  skipped: Skipped[];
  warnings: string[];
}

async function positionsOf(rows: Rows, kept: Uint32Array): Promise<Positions | null> {
  try {
    await convertPositions(rows);
  } catch (error) {
    if (!(error instanceof InputError) || rows.options.crs) throw error;
    rows.warnings.add(`The positions are not used. ${error.message}`);
    return null;
  }
  const [lon, lat] = [rows.x, rows.y].map((axis) =>
    Float64Array.from(kept, (row) => (rows.faults.has(row) ? Number.NaN : axis[row])),
  );
  return lon.some(Number.isFinite) ? { lon, lat } : null;
}

/** Reads any format that `readInput` does, with or without positions. */
export async function readPlainTable(
  file: InputFile,
  options: ReadOptions = {},
  progress: Progress = silent,
): Promise<PlainTable> {
  try {
    const rows = await collectRows([file], { ...options, plain: true }, progress);
    const kept = Uint32Array.from({ length: rows.count }, (_, row) => row).filter((row) => !rows.malformed.has(row));
    const skipped = rows.skipped((row) => rows.malformed.has(row));
    if (kept.length === 0)
      throw new InputError(
        skipped[0] ? `No row can be read. At ${skipped[0].where}: ${skipped[0].reason}` : "It has no rows.",
      );
    return {
      rowCount: kept.length,
      columns: [...rows.fields.values()]
        .filter((field) => !isPlace(field) || field.values.length > 2)
        .map((field) => ({ name: field.name, values: field.column(kept) })),
      positions: await positionsOf(rows, kept),
      where: (row) => rows.where(kept[row]),
      decimalMarks: rows.decimalMarks,
      skipped,
      warnings: [...rows.warnings],
    };
  } catch (error) {
    throw faultOfFile(file.name, error);
  }
}
