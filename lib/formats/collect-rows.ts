import { stat } from "node:fs/promises";
import type { Progress } from "@/lib/threads/progress";
import { fileSource, headOf, watched } from "./bytes/byte-source";
import { readCsv } from "./readers/csv";
import { readGeoJson } from "./readers/geojson";
import type { InputFile, ReadOptions } from "./reading";
import { Rows } from "./rows/rows";

export async function collectRows(files: InputFile[], options: ReadOptions, progress: Progress): Promise<Rows> {
  const rows = new Rows(options);
  for (const { name, path } of files) {
    const source = fileSource(name, path, (await stat(path)).size);
    const isJson = /^\s*[{[]/.test((await headOf(source)).toString());
    await (isJson ? readGeoJson : readCsv)(watched(source, progress), rows);
  }
  return rows;
}
