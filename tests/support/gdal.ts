import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = [...(process.env.PATH ?? "").split(delimiter), join(process.env.PEERS ?? "", "oq", "bin")];
const folder = folders.find((candidate) => existsSync(join(candidate, "ogrinfo")));

export const hasGdal = folder !== undefined;

/** The number of features in each layer that has any, as GDAL reads the file. */
export function gdalCounts(path: string, ...words: string[]): Record<string, number> {
  // A conda environment that was not activated does not know where its own data is.
  const env = { PROJ_DATA: join(folder, "..", "share", "proj"), ...process.env };
  const { status, stdout, stderr } = spawnSync(join(folder, "ogrinfo"), ["-ro", "-so", "-al", ...words, path], {
    encoding: "utf8",
    env,
  });
  if (status !== 0 || /ERROR/.test(stderr)) throw new Error(`GDAL could not read ${path}: ${stderr}`);
  const layers = [...stdout.matchAll(/^Layer name: (.*)$[\s\S]*?^Feature Count: (\d+)/gm)];
  return Object.fromEntries(layers.flatMap(([, name, count]) => (Number(count) > 0 ? [[name, Number(count)]] : [])));
}
