import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This module runs from lib/ in tests and from a chunk of dist/ otherwise, so its depth varies.
function findRoot(folder: string): string {
  if (existsSync(join(folder, "package.json"))) return folder;
  if (dirname(folder) === folder) throw new Error("Aftermap's package.json is missing.");
  return findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** The built form of a source file named `NAME.worker.ts`. */
export function workerPath(name: string): string {
  return packagePath("dist", "workers", `${name}.worker.js`);
}
