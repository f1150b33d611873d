// Bundles everything that Node runs directly: the command line, each command, and each worker.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const sources = readdirSync("lib", { recursive: true }).map((path) => `lib/${path.replaceAll("\\", "/")}`);
const entries = (pattern, folder) =>
  sources.filter((path) => pattern.test(path)).map((path) => ({ in: path, out: `${folder}/${basename(path, ".ts")}` }));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: [
    { in: "lib/cli/main.ts", out: "aftermap" },
    ...entries(/^lib\/cli\/commands\/[^/]+\.ts$/, "commands"),
    ...entries(/\.worker\.ts$/, "workers"),
  ],
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  // Folds constants into hot loops, which bundling would otherwise turn into variables.
  minifySyntax: true,
  // The rest, such as Turf, is bundled, so that a task loads the few functions it calls and not a hundred packages.
  external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
