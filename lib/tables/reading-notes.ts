import type { PlainTable } from "@/lib/formats/read-plain-table";

export function readingNotes({ warnings, skipped }: PlainTable): string[] {
  if (skipped.length === 0) return warnings;
  const count = skipped.length.toLocaleString("en");
  return [...warnings, `Skipped rows: ${count}. The first is at ${skipped[0].where}: ${skipped[0].reason}`];
}
