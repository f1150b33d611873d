import type { Label } from "@/lib/damage/buildings";
import { buildingColumns } from "@/lib/formats/building-columns";
import { OWN_COLUMNS } from "@/lib/formats/own-columns";
import type { OutputColumn } from "@/lib/formats/write-table";
import type { MapData } from "@/lib/maps/map-data";
import { idAt } from "@/lib/maps/packed-ids";
import { BUILDING } from "@/lib/register/match";
import { DEGREE_DECIMALS } from "./export";

const NEVER_VISITED: Label = { text: "", scale: null, range: null, count: 0 };

/** The record of each building's field visit that counts: the latest that gave a grade, or else the latest. */
function standingVisits({ uploads, history, kind }: MapData): {
  labels: Label[];
  labelCodes: Uint32Array;
  surveyedAt: Float64Array;
} {
  const labels = [NEVER_VISITED];
  const firstCodes = uploads.map((upload) => {
    const first = labels.length;
    if (upload.role === "field") for (const label of upload.labels) labels.push(label);
    return first;
  });
  const labelCodes = new Uint32Array(kind.length);
  const surveyedAt = new Float64Array(kind.length).fill(Number.NaN);
  for (let place = 0; place < kind.length; place++) {
    for (let at = history.starts[place]; kind[place] === BUILDING && at < history.starts[place + 1]; at++) {
      if (uploads[history.upload[at]].role !== "field") continue;
      const code = firstCodes[history.upload[at]] + history.label[at];
      const gain = Number(labels[code].range !== null) - Number(labels[labelCodes[place]].range !== null);
      if (gain < 0 || (gain === 0 && history.surveyedAt[at] < surveyedAt[place])) continue;
      labelCodes[place] = code;
      surveyedAt[place] = history.surveyedAt[at];
    }
  }
  return { labels, labelCodes, surveyedAt };
}

/** What field teams recorded, in the columns that `convert` writes, and apart from them the buildings' traits. */
export function visitColumns(map: MapData): { inspected: OutputColumn[]; traits: OutputColumn[] } {
  const { lon, lat } = map.places;
  const ids = Array.from(map.kind, (_, place) => idAt(map.ids, place));
  const table = { ids, lon, lat, ...standingVisits(map), blockRadiusM: new Float32Array(), traits: map.traits };
  const columns = buildingColumns(table, null).map((column) =>
    column.values === lon || column.values === lat ? { ...column, decimals: DEGREE_DECIMALS } : column,
  );
  const traits = columns.splice(columns.length - Object.keys(map.traits).length);
  // With this column beside it, the reader takes grades from `damage` alone, even if every cell of it is empty.
  if (!columns.some(({ name }) => name === OWN_COLUMNS.label))
    columns.splice(4, 0, { ...columns[3], name: OWN_COLUMNS.label });
  return { inspected: columns, traits };
}
