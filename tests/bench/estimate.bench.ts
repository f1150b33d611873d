import { GRADES } from "@/lib/damage/grades";
import { writeTable } from "@/lib/formats/write-table";
import { BIN } from "../support/command-line";
import { simulatedFiles } from "../support/simulated";
import { type Bench, peerProgram, peerScript, type Suite, timeProcess } from "./benchmark";

const EARLY_BUILDINGS = 500;

/** As CSV with grade keys and no traits, which is all that the published method reads. */
async function inputsFor({ scratch }: Bench, rows: number, surveyedShare: number) {
  const { event, shocks } = await simulatedFiles(scratch(`${rows}-${surveyedShare}`), rows, {
    surveyedShare,
    surveyFormat: "csv",
  });
  const write = async (name: string, surveyed: number) => {
    const chosen = [...event.surveyed.keys()].filter((row) => event.surveyed[row] === surveyed);
    const { ids, lon, lat } = event.buildings;
    const columns = Object.entries({ id: ids, lon, lat }).map(([name, values]) => ({
      name,
      values: chosen.map((row) => values[row]),
    }));
    const damage = { name: "damage", values: chosen.map((row) => GRADES[event.grades[row]]) };
    await writeTable(scratch(`${name}.csv`), surveyed ? [...columns, damage] : columns);
    return [`--${name}`, scratch(`${name}.csv`)];
  };
  const shockWords = shocks.flatMap(({ stations, rupture }) => [
    "--stations",
    stations.path,
    "--rupture",
    rupture.path,
  ]);
  return [...shockWords, ...(await write("survey", 1)), ...(await write("inventory", 0)), "--out", scratch("out.csv")];
}

export const run: Suite = async (bench) => {
  const [python, script] = [peerProgram("ml", "python"), peerScript("paper_method.py")];
  for (const rows of bench.sizes) {
    const surveys = { [`about ${EARLY_BUILDINGS} surveyed`]: EARLY_BUILDINGS / rows, "80% surveyed": 0.8 };
    for (const [name, surveyedShare] of Object.entries(surveys)) {
      const words = await inputsFor(bench, rows, surveyedShare);
      const peer =
        python && script
          ? { name: "the published forest", seconds: timeProcess(python, [script, ...words]).seconds }
          : undefined;
      const { seconds } = timeProcess(process.execPath, [BIN, "predict", ...words]);
      bench.report({ job: `predict, ${name}`, rows, seconds, peer, remark: "whole process" });
      if (surveyedShare === 0.8) continue;
      const planning = timeProcess(process.execPath, [BIN, "next", "--count", "500", ...words]);
      bench.report({ job: `next, 20 teams, ${name}`, rows, seconds: planning.seconds, remark: "whole process" });
    }
  }
};
