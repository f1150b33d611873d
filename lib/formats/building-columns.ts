import type { BuildingTable, Label } from "@/lib/damage/buildings";
import type { Source } from "@/lib/damage/grades";
import { OWN_COLUMNS } from "./own-columns";
import type { OutputColumn } from "./write-table";

function dateTexts(times: Float64Array): string[] {
  const texts = new Map<number, string>();
  return Array.from(times, (time) => {
    if (!texts.has(time)) texts.set(time, new Date(time).toJSON()?.replace(/T00:00:00.000Z|\.000/, "") ?? "");
    return texts.get(time) as string;
  });
}

/**
 * A survey or an inventory as columns that read back unchanged. After `id`, `lon`, `lat` and `damage`, a column is
 * written only if it has something to say. `source` is null for an inventory.
 */
export function buildingColumns(table: BuildingTable, source: Source | null): OutputColumn[] {
  const { labels, labelCodes, surveyedAt, blockRadiusM } = table;
  const ofLabel = (name: string, text: (label: Label) => string | undefined): OutputColumn => ({
    name,
    values: { values: labels.map((label) => text(label) ?? ""), codes: labelCodes },
  });
  const columns: OutputColumn[] = [
    { name: "id", values: table.ids },
    { name: "lon", values: table.lon },
    { name: "lat", values: table.lat },
    ofLabel(OWN_COLUMNS.grade, ({ range }) => range?.grade),
  ];
  const hasRanges = labels.some(({ range }) => range?.low !== range?.high);
  if (hasRanges || labels.some(({ text, range }) => text !== (range?.grade ?? ""))) {
    columns.push(ofLabel(OWN_COLUMNS.label, ({ text }) => text));
  }
  if (hasRanges)
    columns.push(
      ofLabel(OWN_COLUMNS.low, ({ range }) => range?.low),
      ofLabel(OWN_COLUMNS.high, ({ range }) => range?.high),
    );
  if (source) columns.push(ofLabel(OWN_COLUMNS.source, () => source));
  if (surveyedAt.some((time) => !Number.isNaN(time)))
    columns.push({ name: OWN_COLUMNS.surveyedAt, values: dateTexts(surveyedAt) });
  if (blockRadiusM.some((radius) => radius > 0))
    columns.push({ name: OWN_COLUMNS.blockRadius, values: blockRadiusM, decimals: 1 });

  const taken = new Set(["id", "lon", "lat", ...Object.values(OWN_COLUMNS)]);
  for (const [trait, values] of Object.entries(table.traits)) {
    let name = trait;
    for (let copy = 2; taken.has(name) || (name !== trait && Object.hasOwn(table.traits, name)); copy++)
      name = `${trait} ${copy}`;
    columns.push({ name, values });
  }
  return columns;
}
