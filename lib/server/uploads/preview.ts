import type { Feature, FeatureCollection } from "geojson";
import type { Label, Positions } from "@/lib/damage/buildings";
import { GRADES, NO_GRADE } from "@/lib/damage/grades";
import type { BuildingReading, FileKind, Reading, Skipped } from "@/lib/formats/reading";
import { type Bounds, boundsOf } from "@/lib/maps/bounds";
import { positionsOf } from "@/lib/shaking/sphere";

const SKETCH_POINTS = 3000;
const SHOWN_LABELS = 100;
const SHOWN_SKIPPED = 5;

export interface BuildingPreview
  extends Pick<
    BuildingReading,
    "fields" | "gradeField" | "idField" | "dateField" | "shape" | "needs" | "source" | "listedGrades"
  > {
  /** The commonest. */
  labels: Label[];
  labelCount: number;
  notAssessed: number;
  undated: number;
  blocks: number;
}

export interface Preview {
  kind: FileKind;
  accepted: number;
  skippedCount: number;
  /** The first few. */
  skipped: Skipped[];
  warnings: string[];
  bounds: Bounds | null;
  buildings: BuildingPreview | null;
}

function gradeOfLabel({ range }: Label): number {
  return range ? GRADES.indexOf(range.grade) : NO_GRADE;
}

function previewBuildings({
  table,
  fields,
  gradeField,
  idField,
  dateField,
  shape,
  needs,
  source,
  listedGrades,
}: BuildingReading): BuildingPreview {
  return {
    fields,
    gradeField,
    idField,
    dateField,
    shape,
    needs,
    labels: table.labels.toSorted((a, b) => b.count - a.count).slice(0, SHOWN_LABELS),
    labelCount: table.labels.length,
    notAssessed: table.labels.reduce((sum, { range, count }) => sum + (range ? 0 : count), 0),
    undated: table.surveyedAt.reduce((sum, time) => sum + Number(Number.isNaN(time)), 0),
    blocks: table.blockRadiusM.reduce((sum, radius) => sum + Number(radius > 0), 0),
    source,
    listedGrades,
  };
}

function positionsIn(reading: Reading): Positions {
  switch (reading.kind) {
    case "survey":
    case "inventory":
      return reading.table;
    case "stations":
      return positionsOf(reading.stations);
    case "vs30":
      return reading.points;
    case "rupture":
      return positionsOf([reading.rupture.origin, ...reading.rupture.rings.flat().map(([lon, lat]) => ({ lon, lat }))]);
    case "boundaries":
      return positionsOf(
        reading.boundaries
          .flatMap(({ geometry }) =>
            (geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat()).flat(),
          )
          .map(([lon, lat]) => ({ lon, lat })),
      );
    case "totals":
      return positionsOf([]);
  }
}

/** Evenly spaced rows, with their grades, for drawing. */
function sketchOf(reading: Reading, { lon, lat }: Positions): FeatureCollection {
  const count = Math.min(lon.length, SKETCH_POINTS);
  const round = (degrees: number): number => Math.round(degrees * 1e6) / 1e6;
  const features = Array.from({ length: count }, (_, at): Feature => {
    const row = Math.floor((at * lon.length) / count);
    const grade = "table" in reading ? gradeOfLabel(reading.table.labels[reading.table.labelCodes[row]]) : NO_GRADE;
    return {
      type: "Feature",
      properties: { grade },
      geometry: { type: "Point", coordinates: [round(lon[row]), round(lat[row])] },
    };
  });
  return { type: "FeatureCollection", features };
}

function countOf(reading: Reading, positions: Positions): number {
  if (reading.kind === "rupture") return 1;
  if (reading.kind === "boundaries") return reading.boundaries.length;
  return (reading.kind === "totals" ? reading.rows : positions.lon).length;
}

export function previewOf(reading: Reading): { preview: Preview; sketch: FeatureCollection } {
  const positions = positionsIn(reading);
  const preview: Preview = {
    kind: reading.kind,
    accepted: countOf(reading, positions),
    skippedCount: reading.skipped.length,
    skipped: reading.skipped.slice(0, SHOWN_SKIPPED),
    warnings: reading.warnings,
    bounds: boundsOf(positions),
    buildings: "table" in reading ? previewBuildings(reading) : null,
  };
  return { preview, sketch: sketchOf(reading, positions) };
}
