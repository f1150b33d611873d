import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = ".built-from";

function filesUnder(path) {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];
}

/** Runs `make` unless the `output` folder was made from inputs with these very contents. */
export async function whenChanged(inputs, output, make) {
  const digest = () =>
    inputs
      .flatMap(filesUnder)
      .reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash("sha1"))
      .digest("hex");
  const stamp = join(output, STAMP);
  const wanted = digest();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, wanted);
}
