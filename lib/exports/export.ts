import type { TextColumn } from "@/lib/damage/buildings";
import type { OutputColumn } from "@/lib/formats/write-table";
import type { Drawing } from "@/lib/formats/writers/drawing";
import type { MapSummary } from "@/lib/maps/map-data";
import type { ExportWords } from "./words";

/** A table, and how the map formats show it. */
export interface Export {
  columns: OutputColumn[];
  drawing: Drawing;
}

/** Nothing here can change once a map is made, as an event's name can, so one map always gives the same bytes. */
export interface Circumstances {
  simulated: boolean;
  /** Of the map or the inspection list, as an ISO time. */
  madeAt: string;
  words: ExportWords;
}

/** About a centimetre. */
export const DEGREE_DECIMALS = 7;
export const CHANCE_DECIMALS = 4;

export function sameInEveryRow(text: string, rowCount: number): TextColumn {
  return { values: [text], codes: new Uint32Array(rowCount) };
}

/** Warnings are columns, so that they stay with a row that is copied elsewhere. */
export function warningColumns(rowCount: number, { simulated }: Circumstances, summary?: MapSummary): OutputColumn[] {
  const warnings = { simulated, estimate_out_of_date: summary?.estimate?.isStale };
  return Object.entries(warnings).flatMap(([name, holds]) =>
    holds ? { name, values: sameInEveryRow("yes", rowCount) } : [],
  );
}

export function titleAndNotes(
  subject: keyof ExportWords["titles"],
  { simulated, madeAt, words }: Circumstances,
  summary?: MapSummary,
): Pick<Drawing, "title" | "notes"> {
  const notes = [
    simulated && words.notes.simulated,
    words.notes[subject],
    summary?.estimate?.isStale && words.notes.stale,
    summary?.estimate?.ifDamaged && words.notes.ifDamaged,
    summary?.isComplete === false && words.notes.incomplete,
  ];
  const title = `${words.titles[subject]}, ${madeAt.slice(0, 10)} ${madeAt.slice(11, 16)} UTC`;
  return {
    title: simulated ? `${words.simulated}: ${title}` : title,
    notes: notes.filter((note) => typeof note === "string"),
  };
}

/** The first words of a balloon. */
export function noted(meaning: string, { simulated, words }: Circumstances): string {
  return simulated ? `${words.simulated}. ${meaning}` : meaning;
}
