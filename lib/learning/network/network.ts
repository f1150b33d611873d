import { type Random, seededRandom, shuffle } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import type { Progress } from "@/lib/threads/progress";
import { allRows, takeRows, weightsOf } from "../dataset";
import { stratifiedHoldOut } from "../evaluation/splits";
import type { Dataset, Learner } from "../learner";
import { DEFAULT_ENCODING, designOf, type Encoding, type EncodingSettings, fitDesign } from "../preparation/encoding";
import { softmaxRows } from "../probabilities";
import { meanTarget } from "../targets";
import { lossAndGradient } from "../training-loss";
import { checkNotNegative, checkPositive, checkWhole } from "../trees/checks";
import { initialLayers, type LayerValues, scoreRows } from "./perceptron";
import { type TensorFlow, tensorFlow } from "./tensor-flow";
import { type Lesson, trainingStep } from "./training-step";

interface NetworkSettings extends EncodingSettings {
  hiddenUnits: number[];
  dropout: number;
  learningRate: number;
  weightDecay: number;
  /** Small tables get smaller batches, so that an epoch still has several steps. */
  batchSize: number;
  maxEpochs: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
  validationShare: number;
}

interface Epoch {
  trainingLoss: number;
  validationLoss: number;
}

interface NetworkState {
  encoding: Encoding;
  layers: LayerValues[];
  /** A quantity is learnt in standard units. Null for classes. */
  unit: { centre: number; scale: number } | null;
  history: Epoch[];
}

const SMALLEST_BATCH = 16;
const STEPS_PER_EPOCH = 32;
const RUNS_PER_BATCH = 4;
/** A gain smaller than this share of the loss does not put off the stop. */
const LEAST_GAIN = 1e-3;

export const network: Learner<NetworkSettings, NetworkState> = {
  tasks: ["classification", "regression"],
  defaults: {
    ...DEFAULT_ENCODING,
    hiddenUnits: [128, 64],
    dropout: 0,
    learningRate: 0.003,
    weightDecay: 0.01,
    // Not a power of two, whose rows would fight over the same lines of the cache when a batch is transposed.
    batchSize: 240,
    maxEpochs: 100,
    patience: 4,
    validationShare: 0.1,
  },

  async fit(ordered, settings, { seed, progress }) {
    checkSettings(settings);
    const random = seededRandom(seed);
    const data = takeRows(ordered, shuffle(allRows(ordered.table.rowCount), random));
    const design = fitDesign(data, settings, seed);
    const { target, unit } = inStandardUnits(data);
    const meanWeight = sum(weightsOf(data)) / data.table.rowCount;
    const lesson = { design, target, weights: weightsOf(data).map((weight) => weight / meanWeight) };
    const firstGuess = unit ? new Float64Array(1) : meanTarget(data).map((share) => Math.log(share + 1e-9));
    const start = initialLayers([design.encoding.width, ...settings.hiddenUnits], firstGuess, random);
    const trained = train(await tensorFlow(), start, lesson, settings, random, progress);
    return { encoding: design.encoding, unit, ...trained };
  },

  async predict({ encoding, layers, unit }, table) {
    const scores = scoreRows(await tensorFlow(), layers, designOf(encoding, table), allRows(table.rowCount));
    if (unit) return scores.map((score) => unit.centre + score * unit.scale);
    return softmaxRows(scores, layers[layers.length - 1].biases.length);
  },
};

function checkSettings(settings: NetworkSettings): void {
  for (const units of settings.hiddenUnits) checkWhole("hiddenUnits", units, 1, 4096);
  for (const name of ["batchSize", "maxEpochs", "patience"] as const) checkWhole(name, settings[name], 1);
  if (settings.dropout !== 0) checkPositive("dropout", settings.dropout, 0.9);
  checkPositive("learningRate", settings.learningRate, 1);
  checkNotNegative("weightDecay", settings.weightDecay);
  checkPositive("validationShare", settings.validationShare, 0.5);
}

function inStandardUnits({ target }: Dataset): Pick<Lesson, "target"> & Pick<NetworkState, "unit"> {
  if (target.task === "classification") return { target, unit: null };
  const centre = sum(target.values) / target.values.length;
  const scale = Math.sqrt(sum(target.values.map((value) => (value - centre) ** 2)) / target.values.length) || 1;
  const values = target.values.map((value) => (value - centre) / scale);
  return { target: { task: "regression", values }, unit: { centre, scale } };
}

/** Halves the rate after every epoch that gains nothing, and returns the layers of the best epoch. */
function train(
  tf: TensorFlow,
  layers: LayerValues[],
  lesson: Lesson,
  settings: NetworkSettings,
  random: Random,
  progress: Progress,
): Pick<NetworkState, "layers" | "history"> {
  const { train: rows, test } = stratifiedHoldOut(lesson.target, settings.validationShare, random);
  const watched = test.length > 0 ? test : rows;
  const validate = (): number =>
    lossAndGradient(lesson.target, lesson.weights, watched, scoreRows(tf, layers, lesson.design, watched)) /
    watched.length;
  const batchSize = Math.min(settings.batchSize, Math.max(SMALLEST_BATCH, Math.ceil(rows.length / STEPS_PER_EPOCH)));
  const step = trainingStep(tf, layers, lesson, { ...settings, batchSize }, random);

  const history: Epoch[] = [];
  let best = { layers: structuredClone(layers), loss: validate() };
  let rate = settings.learningRate;
  for (let idle = 0; idle < settings.patience && history.length < settings.maxEpochs; ) {
    const order = shuffledInRuns(rows, Math.ceil(batchSize / RUNS_PER_BATCH), random);
    let loss = 0;
    for (let first = 0; first < rows.length; first += batchSize)
      loss += step(order.subarray(first, first + batchSize), rate);
    const validationLoss = validate();
    history.push({ trainingLoss: loss / rows.length, validationLoss });

    idle = validationLoss < best.loss * (1 - LEAST_GAIN) ? 0 : idle + 1;
    if (idle > 0) rate /= 2;
    if (validationLoss < best.loss) best = { layers: structuredClone(layers), loss: validationLoss };
    // The last epoch is not known beforehand, so the bar closes on its end without reaching it.
    progress(1 - 0.9 ** history.length, `Training the network, epoch ${history.length}`);
  }
  return { layers: best.layers, history };
}

/** The table was shuffled once, so runs of neighbouring rows are random too, and they are far quicker to read. */
function shuffledInRuns(rows: Uint32Array, runLength: number, random: Random): Uint32Array {
  const order = new Uint32Array(rows.length);
  let filled = 0;
  for (const run of shuffle(allRows(Math.ceil(rows.length / runLength)), random)) {
    const taken = rows.subarray(run * runLength, (run + 1) * runLength);
    order.set(taken, filled);
    filled += taken.length;
  }
  return order;
}
