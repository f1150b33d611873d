import { ID_NAMES } from "@/lib/formats/meaning/ids";
import type { PlainTable } from "@/lib/formats/read-plain-table";
import { byName } from "@/lib/formats/rows/field-key";
import type { OutputColumn } from "@/lib/formats/write-table";
import { allRows } from "@/lib/learning/dataset";
import { type Column, columnNamed } from "./cells";

/** The column chosen, or one that is named like an id and differs in most rows. */
export function idColumn(table: PlainTable, chosen?: string): Column | undefined {
  if (chosen !== undefined) return columnNamed(table, chosen);
  return byName(table.columns, ...ID_NAMES).find(({ values }) => values.values.length > table.rowCount / 2);
}

/** Without an id column, rows are numbered from 1. */
export function idsForOutput(table: PlainTable, column: Column | undefined): OutputColumn {
  return column ?? { name: "id", values: allRows(table.rowCount).map((row) => row + 1) };
}
