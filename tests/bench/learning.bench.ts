import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { readInput } from "@/lib/formats/read-input";
import { takeRows } from "@/lib/learning/dataset";
import { accuracy } from "@/lib/learning/evaluation/metrics";
import { stratifiedHoldOut } from "@/lib/learning/evaluation/splits";
import type { Dataset } from "@/lib/learning/learner";
import { fitModel, predictModel } from "@/lib/learning/model";
import { MODEL_NAMES, MODEL_TITLES, PUBLISHED_MODELS } from "@/lib/learning/model-names";
import { seededRandom, standardNormal } from "@/lib/numerics/random";
import { stationFeatures } from "@/lib/shaking/station-features";
import { simulateEvent } from "@/lib/simulation/simulate-event";
import { silent } from "@/lib/threads/progress";
import { BIN } from "../support/command-line";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { simulatedFiles } from "../support/simulated";
import { type Bench, peerProgram, peerScript, type Suite, secondsOf, timeProcess } from "./benchmark";

const python = peerProgram("ml", "python");
const script = peerScript("paper_method.py");
const peerOf = (model) =>
  python && script && PUBLISHED_MODELS.includes(model)
    ? ({ "boosted-depthwise": "xgboost", "boosted-leafwise": "lightgbm" }[model] ?? model)
    : null;
const libraryOf = (peer) => ({ xgboost: "XGBoost", lightgbm: "LightGBM" })[peer] ?? "scikit-learn";

// The peer's last line runs its command, so it is left off. Its imports are not timed.
const TIME_LEARNER = `
import sys, time
script, name, *paths = sys.argv[1:]
exec(open(script).read().rstrip().rsplit("\\n", 1)[0])
labels = [np.fromfile(path + ".labels", "i4") for path in paths]
tables = [np.fromfile(path, "f4").reshape(-1, len(known)).T.copy() for path, known in zip(paths, labels)]
model = learner(name)
started = time.perf_counter()
given = model.fit(tables[0], labels[0]).predict_proba(tables[1])
print(time.perf_counter() - started, (given.argmax(1) == labels[1]).mean())
`;

function withLabels(table, codes): Dataset {
  const present = [...new Set(codes)];
  const labels = Int32Array.from(codes, (code) => present.indexOf(code));
  return { table, target: { task: "classification", labels, classCount: present.length } };
}

async function realTable() {
  const file = (path) => ({ name: path, path: referencePath("events", "turkiye-2023", path) });
  const { table } = await readInput(file("buildings.csv"), { kind: "survey" });
  const { stations } = await readInput(file("shocks/1-pazarcik/stations.csv"), { kind: "stations" });
  return withLabels(stationFeatures(table, { stations, rupture: null }), table.labelCodes);
}

function simulatedTable(buildingCount) {
  const { buildings, shocks, grades } = simulateEvent({ seed: 1, buildingCount });
  return withLabels(stationFeatures(buildings, shocks[0]), grades);
}

/** Every value is distinct. The columns are noisy mixtures of a few causes, or with no causes, independent. */
function denseTable(rowCount, width, causeCount) {
  const random = seededRandom(1);
  const draw = () => Float32Array.from({ length: rowCount }, () => standardNormal(random));
  const causes = Array.from({ length: causeCount }, draw);
  const columns = Array.from({ length: width }, () => {
    const loadings = causes.map(() => standardNormal(random));
    return draw().map((own, row) => causes.reduce((total, cause, at) => total + loadings[at] * cause[row], own));
  });
  const [a, b, c, d] = causeCount > 0 ? causes : columns;
  const codes = draw().map((blur, row) => {
    const score = a[row] + b[row] * c[row] + Math.sin(2 * d[row]) + blur / 2;
    return Number(score > -0.7) + Number(score > 0.7);
  });
  return withLabels({ rowCount, features: columns.map((values, at) => ({ name: `x${at}`, values })) }, codes);
}

async function timeLearners({ scratch, report }: Bench, title: string, data: Dataset, models) {
  const split = stratifiedHoldOut(data.target, 0.2, seededRandom(1));
  const [training, test] = [split.train, split.test].map((rows) => takeRows(data, rows));
  const paths = [training, test].map(({ table, target }, part) => {
    const path = scratch(`part-${part}`);
    writeFileSync(path, Buffer.concat(table.features.map(({ values }) => new Uint8Array(values.buffer))));
    writeFileSync(`${path}.labels`, target.labels);
    return path;
  });

  const rows = data.table.rowCount;
  const run = { seed: 42, threads: availableParallelism(), progress: silent };
  const together = { ours: 0, peers: 0, count: 0 };
  for (const learner of models) {
    let given: Float64Array;
    const seconds = await secondsOf(async () => {
      given = await predictModel(await fitModel({ learner }, training, run), test.table, run);
    });
    const timing = {
      job: `${title}: ${MODEL_TITLES[learner]}`,
      rows,
      seconds,
      remark: `accuracy ${accuracy(test.target.labels, given).toFixed(4)}`,
    };
    const peer = peerOf(learner);
    if (!peer) {
      report(timing);
      continue;
    }
    const [peerSeconds, peerAccuracy] = timeProcess(python, ["-c", TIME_LEARNER, script, peer, ...paths])
      .stdout.split(" ")
      .map(Number);
    report({
      ...timing,
      peer: { name: libraryOf(peer), seconds: peerSeconds },
      remark: `${timing.remark}, peer ${peerAccuracy.toFixed(4)}`,
    });
    together.ours += seconds;
    together.peers += peerSeconds;
    together.count++;
  }
  if (together.count === PUBLISHED_MODELS.length) {
    report({
      job: `${title}: the ten together`,
      rows,
      seconds: together.ours,
      peer: { name: "all", seconds: together.peers },
    });
  }
}

async function timeCommands({ scratch, report }: Bench, rows: number) {
  const choices = { surveyFormat: "csv", surveyedShare: 0.8, inventoryHoldsAll: false };
  const { shocks, survey, inventory } = await simulatedFiles(scratch("event"), rows, choices);
  const inputs = {
    stations: shocks[0].stations,
    rupture: shocks[0].rupture,
    survey,
    inventory,
    out: { path: scratch("out.csv") },
  };
  const words = Object.entries(inputs).flatMap(([flag, { path }]) => [`--${flag}`, path]);
  for (const model of MODEL_NAMES) {
    const { seconds } = timeProcess(process.execPath, [BIN, "predict", ...words, "--model", model]);
    const name = peerOf(model);
    const timing = { job: `predict --model ${model}, whole process`, rows, seconds };
    try {
      const peer = name && {
        name: libraryOf(name),
        seconds: timeProcess(python, [script, ...words, "--model", name]).seconds,
      };
      report({ ...timing, peer });
    } catch (error) {
      // scikit-learn's QDA refuses a class with fewer rows than there are features.
      if (!/not full rank/.test(error.message)) throw error;
      report({ ...timing, remark: "the peer refuses so few rows" });
    }
  }
}

/** Fit plus predict, on four fifths and one fifth of the rows. */
export const run: Suite = async (bench) => {
  const [smallest] = bench.sizes;
  await timeCommands(bench, smallest);
  for (const rows of bench.sizes.length > 1 ? bench.sizes.slice(1) : bench.sizes) {
    const isReal = hasReferenceData && rows > smallest;
    await timeLearners(
      bench,
      isReal ? "Türkiye 2023" : "Simulated event",
      isReal ? await realTable() : simulatedTable(rows),
      MODEL_NAMES,
    );
    await timeLearners(bench, "Dense, 24 correlated columns", denseTable(rows / 2, 24, 6), PUBLISHED_MODELS);
    // The worst case for a neighbour search.
    await timeLearners(bench, "Dense, 64 independent columns", denseTable(rows / 2, 64, 0), ["knn"]);
  }
};
