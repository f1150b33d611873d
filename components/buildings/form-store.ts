// The buildings screened on this device. They stay in the browser until they are ranked, so the form needs no connection.
import Papa from "papaparse";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { guardFormula } from "@/lib/formats/formula-guard";
import { parseNumber } from "@/lib/formats/rows/numbers";
import { type Answers, BOUNDS, isWithin, OPTIONS } from "@/lib/screening/answers";

export const NUMBER_FIELDS = {
  ...BOUNDS,
  lon: { least: -180, most: 180, isWhole: false },
  lat: { least: -90, most: 90, isWhole: false },
};
export type NumberField = keyof typeof NUMBER_FIELDS;

/** As typed. */
export type Entry = Partial<Record<keyof Answers | NumberField | "id", string>>;

interface FormState {
  draft: Entry;
  entries: Entry[];
}

// Read after the first render, which must match the server's.
export const useForm = create<FormState>()(
  persist((): FormState => ({ draft: {}, entries: [] }), {
    name: "aftermap-screening",
    version: 1,
    skipHydration: true,
  }),
);

/** Undefined if the field is empty, and NaN if it is wrong. */
export function numberIn(entry: Entry, field: NumberField): number | undefined {
  const text = entry[field]?.trim();
  if (!text) return undefined;
  return isWithin(parseNumber(text), NUMBER_FIELDS[field]) ? parseNumber(text) : Number.NaN;
}

/** A wrong number counts as unknown. */
export function answersOf(entry: Entry): Answers {
  const options = Object.keys(OPTIONS).map((name) => [name, entry[name as keyof Answers] || undefined]);
  const numbers = (Object.keys(NUMBER_FIELDS) as NumberField[]).map((name) => [name, numberIn(entry, name)]);
  return Object.fromEntries([...options, ...numbers.filter(([, value]) => !Number.isNaN(value))]);
}

export function fileOf(entries: Entry[]): File {
  const columns = ["id", ...Object.keys(NUMBER_FIELDS), ...Object.keys(OPTIONS)];
  const rows = entries.map((entry) => ({ ...answersOf(entry), id: guardFormula(entry.id ?? "") }));
  return new File(
    ["\uFEFF", Papa.unparse(rows, { columns })],
    `screening-${new Date().toISOString().slice(0, 10)}.csv`,
  );
}
