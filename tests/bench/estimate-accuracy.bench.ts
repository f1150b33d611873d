// The checks of docs/estimate.md that need no outside scorer.
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { SEVERE } from "@/lib/damage/grades";
import { fusionEstimate } from "@/lib/estimate/fusion/fusion-estimate";
import { FUSION_DEFAULTS } from "@/lib/estimate/fusion/fusion-settings";
import { nextInspections } from "@/lib/estimate/inspections/next-inspections";
import { sum } from "@/lib/numerics/vectors";
import { BIN } from "../support/command-line";
import { evidenceOf, foreignEvent, RUN, scoreOf, walksIn } from "../support/foreign-event";
import { hasReferenceData, referencePath, turkiyeShockFlags } from "../support/reference-data";
import { type Bench, type Suite, secondsOf, timeProcess } from "./benchmark";

const SEEDS = [101, 102, 103, 104, 105, 106, 107, 108];
const BUILDINGS = 20_000;

const SCENARIOS = {
  "no survey": async () => [],
  "20 walks": async (event, seed) => walksIn(event, 20, seed),
  "20 walks from severe damage": async (event, seed) => walksIn(event, 20, seed, SEVERE),
  "40 walks": async (event, seed) => walksIn(event, 40, seed),
  "20 walks and 20 chosen": async (event, seed) => {
    const walked = walksIn(event, 20, seed);
    const { evidence, hidden } = evidenceOf(event, walked);
    const plan = await nextInspections(evidence, FUSION_DEFAULTS, { count: 500, teams: 20, aim: "totals" }, RUN);
    return [...walked, ...plan.map(({ target }) => hidden[target])];
  },
};

async function onSimulatedEvents(bench: Bench) {
  for (const [name, survey] of Object.entries(SCENARIOS)) {
    const scores = [];
    const seconds = await secondsOf(async () => {
      for (const seed of SEEDS) {
        const event = foreignEvent(seed, BUILDINGS);
        const { evidence, hidden } = evidenceOf(event, await survey(event, seed));
        scores.push(scoreOf(event, hidden, await fusionEstimate(evidence, FUSION_DEFAULTS, RUN)));
      }
    });
    const means = Object.keys(scores[0]).map(
      (key) => `${key} ${(sum(scores.map((of) => of[key])) / scores.length).toFixed(3)}`,
    );
    bench.report({ job: `Simulated, ${name}`, rows: BUILDINGS, seconds, remark: means.join(", ") });
  }
}

function againstProvinceTotals({ scratch, report }: Bench) {
  const read = (path: string): Record<string, string>[] => parse(readFileSync(path), { columns: true, bom: true });
  const inventory = referencePath("events", "turkiye-2023", "buildings.csv");
  const words = ["predict", ...turkiyeShockFlags(), "--inventory", inventory, "--out", scratch("zero.csv")];
  const { seconds } = timeProcess(process.execPath, [BIN, ...words]);
  const [buildings, estimates] = [read(inventory), read(scratch("zero.csv"))];
  const plain = (name: string) => name.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  const provinces = buildings.map(({ province }) => plain(province));
  const percent = (rows: Record<string, string>[], columns: string[], total: number) =>
    `${Math.round((100 * sum(rows.flatMap((row) => columns.map((column) => Number(row[column]))))) / total)}%`;
  for (const official of read(referencePath("events", "turkiye-2023", "province-totals.csv"))) {
    const rows = estimates.filter((_, at) => provinces[at] === plain(official.NAME_1));
    if (rows.length < 100) continue;
    const graded = Number(official.AFFECTED_UNITS);
    const severe = percent(rows, ["p_severe", "p_urgent_demolition", "p_collapsed"], rows.length);
    const officialSevere = percent([official], ["SEVERE_DAMAGE", "PARTIAL_COLLAPSE", "COLLAPSED_UNITS"], graded);
    const none = `${percent(rows, ["p_none"], rows.length)} (official ${percent([official], ["NO_DAMAGE"], graded)})`;
    const remark = `severe or worse ${severe} (official ${officialSevere}), no damage ${none}`;
    report({ job: `No survey, ${official.NAME_1}`, rows: rows.length, seconds, remark });
  }
}

export const run: Suite = async (bench) => {
  await onSimulatedEvents(bench);
  if (hasReferenceData) againstProvinceTotals(bench);
};
