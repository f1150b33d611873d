import { rmSync, statSync } from "node:fs";
import { GRADES } from "@/lib/damage/grades";
import { type ExportFormat, MAP_FORMATS, SHEET_ROWS } from "@/lib/exports/choices";
import { seededRandom } from "@/lib/numerics/random";
import type { writeExport } from "@/lib/server/exports/write-export.worker";
import { saveRecord } from "@/lib/server/jobs/record-files";
import { runTask } from "@/lib/server/jobs/task";
import { simulateEvent } from "@/lib/simulation/simulate-event";
import { silent } from "@/lib/threads/progress";
import { listing } from "../support/listings";
import { mapOf } from "../support/maps";
import { peerProgram, type Suite, secondsOf, timeProcess } from "./benchmark";

const ogr2ogr = peerProgram("oq", "ogr2ogr");
const DRIVERS = { csv: "CSV", xlsx: "XLSX", geojson: "GeoJSON", kmz: "LIBKML" };

/** Simulated buildings, some inspected, and the rest with random chances, since what they are costs a writer nothing. */
async function simulatedMap(buildingCount: number) {
  const { buildings, grades, surveyed } = simulateEvent({ seed: 1, buildingCount });
  const survey = listing("field", []);
  survey.table = {
    ...buildings,
    labels: survey.table.labels,
    labelCodes: Uint32Array.from(grades, (grade, row) => (surveyed[row] ? grade : GRADES.length)),
    surveyedAt: new Float64Array(buildingCount).fill(Number.NaN),
    blockRadiusM: new Float32Array(buildingCount),
  };
  const { map } = await mapOf([survey], [0.3, 0.3, 0.1, 0.1, 0.1, 0.1]);
  const random = seededRandom(1);
  map.places.probabilities = map.places.probabilities.map((chance) => 2 * chance * random());
  return map;
}

/** Both sides are whole processes that start from their own binary store: a stored map, and a GeoPackage of the same rows. */
export const run: Suite = async ({ sizes, scratch, report }) => {
  for (const rows of sizes) {
    const mapPath = scratch("map");
    saveRecord(mapPath, await simulatedMap(rows));
    const write = (format: ExportFormat) =>
      runTask<typeof writeExport>(
        "write-export",
        { subject: { mapPath }, format, language: "en", path: scratch(`ours.${format}`), simulated: true, madeAt: "" },
        { signal: new AbortController().signal, progress: silent },
      );
    const store = scratch(`${rows}.gpkg`);
    for (const format of MAP_FORMATS.filter((format) => format !== "xlsx" || rows <= SHEET_ROWS)) {
      const seconds = await secondsOf(() => write(format));
      if (ogr2ogr && format === "csv") {
        const reading = ["X_POSSIBLE_NAMES=lon", "Y_POSSIBLE_NAMES=lat", "AUTODETECT_TYPE=YES"];
        timeProcess(ogr2ogr, [store, scratch("ours.csv"), ...reading.flatMap((option) => ["-oo", option])]);
      }
      const theirs = scratch(`theirs.${format}`);
      const peer = ogr2ogr && { name: "ogr2ogr", ...timeProcess(ogr2ogr, ["-f", DRIVERS[format], theirs, store]) };
      const megabytes = statSync(scratch(`ours.${format}`)).size / 2 ** 20;
      report({ job: `Buildings as ${format}`, rows, seconds, peer, remark: `${megabytes.toFixed(1)} MB` });
      rmSync(theirs, { force: true });
    }
  }
};
