// node scripts/build.mjs [--host-only]
// Installs and builds whatever is missing or out of date. `npx` runs this on every call, so it must be quick when nothing is.
import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { whenChanged } from "./when-changed.mjs";

// Standard output belongs to the command that `npx` goes on to run.
const quietly = {
  stdio: ["ignore", 2, 2],
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" },
};
const node = (words, env = {}) =>
  execFileSync(process.execPath, words, { ...quietly, env: { ...quietly.env, ...env } });
const LOCK = "package-lock.json";

if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", quietly);

// Generating needs no schema engine, but Prisma downloads one unless this names some executable.
await whenChanged(["prisma", LOCK], "lib/server/database/generated", () =>
  node(["node_modules/prisma/build/index.js", "generate", "--schema", "prisma", "--no-hints"], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  }),
);
await whenChanged(["lib", "messages", "scripts/build-host.mjs", LOCK], "dist", () => node(["scripts/build-host.mjs"]));

if (!process.argv.includes("--host-only")) {
  await whenChanged(["scripts/build-basemap.mjs", LOCK], "public/map", () => node(["scripts/build-basemap.mjs"]));
  await whenChanged(["app", "components", "lib", "messages", "next.config.js", LOCK], ".next", () =>
    node(["node_modules/next/dist/bin/next", "build"]),
  );
}
