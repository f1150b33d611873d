// npm run bench -- [SUITE...] [--sizes 2000,200000]
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { scratchFolder } from "../support/command-line";
import type { Suite, Timing } from "./benchmark";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: "string", default: "2000,200000" } },
});
const suites = readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.+)\.bench\.ts$/)?.[1] ?? []);

function report({ job, rows, seconds, peer, remark }: Timing) {
  const versus = peer ? `${peer.name}, ${peer.seconds.toFixed(2)} s` : "";
  const ratio = peer ? `${(peer.seconds / seconds).toFixed(1)}×` : "";
  console.log(`| ${[job, rows.toLocaleString("en"), seconds.toFixed(3), versus, ratio, remark ?? ""].join(" | ")} |`);
}

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of positionals.length ? positionals : suites) {
  if (!suites.includes(name)) throw new Error(`There is no suite "${name}". Choose from: ${suites.join(", ")}.`);
  const { run }: { run: Suite } = await import(`./${name}.bench.ts`);
  const scratch = scratchFolder();
  console.log(`\n### ${name}\n\n| Job | Rows | Seconds | Peer | Faster by | |\n|---|--:|--:|---|--:|---|`);
  try {
    await run({ sizes: values.sizes.split(",").map(Number), scratch: scratch.path, report });
  } finally {
    scratch.remove();
  }
}
