import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { csvOf, screeningRows, villageRows } from "../support/building-tables";
import { BIN } from "../support/command-line";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { type Bench, peerProgram, peerScript, type Suite, type Timing, timeProcess } from "./benchmark";

/** The real table is run only when the sizes asked for reach this. */
const LARGE_ROWS = 100_000;

const aftermap = (...words: string[]) => timeProcess(process.execPath, [BIN, ...words]);

/** Both sides are timed as whole processes, from the file to the test rows' predictions. */
function againstLightGbm({ scratch, report }: Bench, job: string, csv: string, models: string[]) {
  const [head, ...lines] = csv.trim().split("\n");
  const write = (name: string, keep: (id: number) => boolean) => {
    writeFileSync(scratch(name), [head, ...lines.filter((line) => keep(Number.parseInt(line, 10))), ""].join("\n"));
    return scratch(name);
  };
  const [train, test] = [write("train.csv", (id) => id % 20 >= 3), write("test.csv", (id) => id % 20 < 3)];
  const [python, script] = [peerProgram("ml", "python"), peerScript("nepal_lightgbm.py")];
  const peerRun = python && script ? timeProcess(python, [script, write("all.csv", () => true)]) : null;
  const peer: Timing["peer"] = peerRun
    ? { name: `LightGBM (${peerRun.stdout.trim()})`, seconds: peerRun.seconds }
    : undefined;
  for (const model of models) {
    const trained = aftermap(
      "table",
      "train",
      train,
      "--target",
      "damage_grade",
      "--model",
      model,
      "--out",
      scratch("model"),
    );
    const applied = aftermap("table", "predict", scratch("model"), test, "--out", scratch("predicted.csv"));
    const remark = applied.stderr.match(/accuracy .*/)?.[0];
    report({
      job: `${job}, ${model}`,
      rows: lines.length,
      seconds: trained.seconds + applied.seconds,
      peer: model === "auto" ? peer : undefined,
      remark,
    });
  }
}

export const run: Suite = async (bench) => {
  const { sizes, scratch, report } = bench;
  for (const rows of sizes) {
    const villages = villageRows(rows, 1, 5 * Math.ceil(rows / 100)).map(
      ({ building_id: _, valley_id, ward_id, damage, ...traits }, id) => ({
        building_id: id,
        geo_level_1_id: valley_id,
        geo_level_2_id: ward_id,
        ...traits,
        damage_grade: damage,
      }),
    );
    againstLightGbm(bench, "Train and predict, simulated villages", csvOf(villages), ["auto"]);
    writeFileSync(scratch("screened.csv"), csvOf(screeningRows(rows)));
    const { seconds } = aftermap("screen", scratch("screened.csv"), "--out", scratch("list.csv"));
    report({ job: "Priority list, simulated", rows, seconds });
  }
  if (hasReferenceData && Math.max(...sizes) >= LARGE_ROWS) {
    const nepal = gunzipSync(readFileSync(referencePath("nepal-2015", "buildings.csv.gz"))).toString();
    againstLightGbm(bench, "Train and predict, Nepal 2015", nepal, ["auto", "network"]);
  }
};
