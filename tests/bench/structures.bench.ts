import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { modelToJson } from "@/lib/formats/structures/model-json";
import { pgaOf } from "@/lib/structures/records/ground-motion";
import { simulatedRecords } from "@/lib/structures/records/simulated-records";
import { regularModel } from "@/lib/structures/regular-model";
import { BIN } from "../support/command-line";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { type Bench, peerProgram, peerScript, type Suite, timeProcess } from "./benchmark";

const BUILDINGS = [
  { storeyCount: 8, periodS: 0.9, strengthRatio: 0.15 },
  { storeyCount: 55, periodS: 4.67, strengthRatio: 0.1 },
  { storeyCount: 100, periodS: 7.4, strengthRatio: 0.08 },
];

/** From elastic to far past yield, as in an IDA. Each side times its own runs, modal analysis included. */
const SCALES = Array.from({ length: 20 }, (_, level) => String(0.25 * (level + 1)));

const structure = (...words: string[]) => timeProcess(process.execPath, [BIN, "structure", ...words]);
const runsIn = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const total = (runs: { seconds: number }[]) => runs.reduce((seconds, run) => seconds + run.seconds, 0);

function modelPath(bench: Bench, building: (typeof BUILDINGS)[number]) {
  const name = `shear-${building.storeyCount}`;
  if (hasReferenceData) return referencePath("tall-buildings", `${name}.json`);
  writeFileSync(
    bench.scratch(`${name}.json`),
    modelToJson(regularModel({ name, storeyHeightM: 3.6, floorMassT: 1700, ...building })),
  );
  return bench.scratch(`${name}.json`);
}

function recordPath(bench: Bench) {
  if (hasReferenceData) return referencePath("records", "fema-p695", "RSN1158_KOCAELI_DZC180.txt");
  const [[motion]] = simulatedRecords(1, 1);
  const lines = Array.from(
    motion.accelerationG,
    (value, at) => `${(at * motion.stepS).toFixed(3)} ${(0.3 * value) / pgaOf(motion)}\n`,
  );
  writeFileSync(bench.scratch("record.txt"), lines.join(""));
  return bench.scratch("record.txt");
}

export const run: Suite = async (bench) => {
  const python = peerProgram("ops", "python");
  const script = peerScript("opensees_shear_building.py");
  const record = recordPath(bench);
  for (const building of BUILDINGS) {
    const model = modelPath(bench, building);
    const own = runsIn(structure("respond", model, record, "--json", "--scale", ...SCALES).stdout);
    const peer = python && script ? runsIn(timeProcess(python, [script, model, record, ...SCALES]).stdout) : null;
    const differences = peer?.flatMap(({ peak_drift_ratio }, at) =>
      peak_drift_ratio.map((drift, storey) => Math.abs(own[at].peak_drift_ratio[storey] / drift - 1)),
    );
    const parts = [
      {
        job: "20 histories on one thread",
        from: 0,
        to: 20,
        remark: differences && `drifts within ${Math.max(...differences).toExponential(0)}`,
      },
      { job: "The first of them", from: 0, to: 1, remark: "before the solver is compiled" },
      { job: "The last 15 of them", from: 5, to: 20 },
    ];
    for (const { job, from, to, remark } of parts) {
      const versus = peer ? { name: "OpenSees", seconds: total(peer.slice(from, to)) } : undefined;
      bench.report({
        job: `${job}, by storeys`,
        rows: building.storeyCount,
        seconds: total(own.slice(from, to)),
        peer: versus,
        remark,
      });
    }
  }

  const tower = modelPath(bench, BUILDINGS[1]);
  const records = hasReferenceData ? firstComponents() : ["--simulated", "15"];
  const workloads = {
    "on one thread": ["--threads", "1", "--no-surrogate"],
    "on every thread": ["--no-surrogate"],
    "with the surrogate": [],
    "with P-delta, degradation and the surrogate": ["--p-delta", "--degrading"],
  };
  for (const [how, flags] of Object.entries(workloads)) {
    const { seconds } = structure("ida", tower, ...records, ...flags);
    bench.report({
      job: `The published workload (55 storeys, 15 records, 20 levels), whole command, ${how}`,
      rows: 300,
      seconds,
    });
  }
  bench.report({
    job: "Calibration to three periods, whole command",
    rows: 55,
    seconds: structure("calibrate", tower, "--periods", "4.67,1.12,0.51").seconds,
  });
};

function firstComponents() {
  const rows = readFileSync(referencePath("records", "fema-p695", "MetaData.txt"), "utf8")
    .split("\n")
    .slice(1);
  const paths = rows.map((row) => referencePath("records", "fema-p695", row.split(",")[1] ?? "missing"));
  return paths.filter(existsSync).slice(0, 15);
}
