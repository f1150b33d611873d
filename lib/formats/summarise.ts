import { GRADES } from "@/lib/damage/grades";
import type { BuildingReading, Reading } from "./reading";

function ofBuildings(reading: BuildingReading): object {
  const { table, kind, source, listedGrades, gradeField, idField, dateField, fields, needs } = reading;
  const { labels, lon, lat } = table;
  const rowsWith = (test: (label: (typeof labels)[number]) => boolean): number =>
    labels.reduce((sum, label) => sum + (test(label) ? label.count : 0), 0);
  const extreme = (pick: typeof Math.min): number[] =>
    [lon, lat].map((axis) => axis.reduce((one, other) => pick(one, other)));
  const common = {
    bounds: [...extreme(Math.min), ...extreme(Math.max)],
    idField,
    dateField,
    fields,
    traits: Object.keys(table.traits),
    needs,
  };
  const grades = Object.fromEntries(GRADES.map((grade) => [grade, rowsWith(({ range }) => range?.grade === grade)]));
  if (kind === "inventory") return { accepted: table.ids.length, grades, ...common };
  return {
    accepted: table.ids.length,
    grades,
    notAssessed: rowsWith(({ range, scale }) => !range && scale !== null),
    unknownLabels: rowsWith(({ scale }) => scale === null),
    blocks: table.blockRadiusM.filter(Boolean).length,
    source,
    listedGrades,
    gradeField,
    labels,
    ...common,
  };
}

function contentOf(reading: Reading): object {
  switch (reading.kind) {
    case "survey":
    case "inventory":
      return ofBuildings(reading);
    case "stations":
      return { accepted: reading.stations.length, records: reading.accelerograms.length, origin: reading.origin };
    case "rupture":
      return { accepted: 1, origin: reading.rupture.origin, faults: reading.rupture.rings.length };
    case "boundaries":
      return { accepted: reading.boundaries.length };
    case "vs30":
      return { accepted: reading.points.vs30.length };
    case "totals":
      return { accepted: reading.rows.length };
  }
}

/** What a reading holds, without its rows, as plain JSON. */
export function summarise(reading: Reading): Record<string, unknown> {
  return { kind: reading.kind, ...contentOf(reading), skipped: reading.skipped, warnings: reading.warnings };
}
