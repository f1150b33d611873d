import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "@/lib/installation/package-path";

export const BIN = packagePath("dist", "aftermap.js");

export function aftermap(...words: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...words], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** The caller registers `remove` with its own runner's clean-up hook. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "aftermap-test-"));
  return {
    path: (...parts: string[]) => join(folder, ...parts),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
