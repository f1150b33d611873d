import { type Progress, silent, within } from "@/lib/threads/progress";
import { faultOfFile } from "./bytes/byte-source";
import { collectRows } from "./collect-rows";
import { InputError } from "./input-error";
import { boundariesOf } from "./meaning/boundaries";
import { buildingsOf } from "./meaning/buildings";
import { gradeCandidates } from "./meaning/grade-field";
import { apparentKind } from "./meaning/kind";
import { setAsideEstimates } from "./meaning/own-export";
import { acceptedRows, convertPositions } from "./meaning/positions";
import { stationsOf } from "./meaning/stations";
import { totalsOf } from "./meaning/totals";
import { vs30Of } from "./meaning/vs30";
import { listed } from "./meaning/wording";
import type { FileKind, InputFile, Reading, ReadingOf, ReadOptions } from "./reading";

const KIND_NAMES: Record<FileKind, string> = {
  survey: "a survey",
  inventory: "an inventory",
  stations: "a table of stations",
  rupture: "a rupture",
  boundaries: "a set of boundaries",
  vs30: "a table of Vs30",
  totals: "a table of totals",
};

async function read(files: InputFile[], options: ReadOptions, progress: Progress): Promise<Reading> {
  const rows = await collectRows(files, options, within(progress, 0, 0.9));
  const { kind } = options;
  if (rows.rupture) {
    if (kind && kind !== "rupture") throw new InputError(`It is a rupture, not ${KIND_NAMES[kind]}.`);
    return { kind: "rupture", rupture: rows.rupture, skipped: [], warnings: [...rows.warnings] };
  }
  if (kind === "rupture") {
    throw new InputError(
      'It is not a ShakeMap rupture. Expected GeoJSON with the origin ("lat", "lon", "depth", "mag") under "metadata".',
    );
  }

  setAsideEstimates(rows);
  if (kind === "totals" || (rows.hasTotals && rows.x.subarray(0, rows.count).every(Number.isNaN)))
    return totalsOf(rows);

  await convertPositions(rows);
  const accepted = acceptedRows(rows);
  if (rows.links.length > 0)
    rows.warnings.add(`Links are never followed, so whatever these hold is missing: ${listed(rows.links)}.`);
  const candidates = gradeCandidates(rows, accepted);
  const apparent = apparentKind(rows, candidates);
  // The corners of millions of footprints would not fit in memory, so they are kept only on a second reading.
  if (!kind && apparent === "boundaries") return read(files, { ...options, kind: apparent }, silent);
  if (kind === "survey" && apparent === "stations")
    throw new InputError(`It is ${KIND_NAMES[apparent]}, not a survey.`);
  if (kind === "inventory" && apparent !== "inventory") {
    rows.warnings.add(`It looks like ${KIND_NAMES[apparent]}, but was read as buildings.`);
  }

  const readers = { stations: stationsOf, vs30: vs30Of, boundaries: boundariesOf };
  const chosen = kind ?? apparent;
  return chosen in readers ? readers[chosen as keyof typeof readers](rows) : buildingsOf(rows, accepted, candidates);
}

/**
 * Reads a file of any supported format and kind. Several files, or a folder, are read as one, like the members of an
 * archive: the parts of a shapefile, the components of records, or one KML per grade.
 */
export async function readInput<Kind extends FileKind = FileKind>(
  input: InputFile | InputFile[],
  options: ReadOptions & { kind?: Kind } = {},
  progress: Progress = silent,
): Promise<ReadingOf<Kind>> {
  const files = [input].flat();
  try {
    const reading = await read(files, options, progress);
    progress(1);
    return reading as ReadingOf<Kind>;
  } catch (error) {
    throw faultOfFile(files.length === 1 ? files[0].name : `${files.length} files`, error);
  }
}
