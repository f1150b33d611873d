import { type Random, seededRandom, shuffle } from "@/lib/numerics/random";
import { sum, variance } from "@/lib/numerics/vectors";
import { checkNotNegative, checkPositive, checkWhole } from "../checks";
import { allRows, takeRows, weightsOf } from "../dataset";
import { stratifiedHoldOut } from "../evaluation/splits";
import type { Dataset, Epoch, Learner, Run } from "../learner";
import { DEFAULT_ENCODING, designOf, type Encoding, type EncodingSettings, fitDesign } from "../preparation/encoding";
import { softmaxRows } from "../probabilities";
import { meanTarget } from "../targets";
import { lossAndGradient } from "../training-loss";
import { inputsOf } from "./lookups";
import { newPerceptron, type Perceptron, scoreRows } from "./perceptron";
import { type TensorFlow, tensorFlow } from "./tensor-flow";
import { type Lesson, trainingStep } from "./training-step";

interface NetworkSettings extends EncodingSettings {
  hiddenUnits: number[];
  dropout: number;
  learningRate: number;
  /** What the rate is multiplied by after an epoch that gains nothing. */
  rateDecay: number;
  weightDecay: number;
  /** Small tables get smaller batches, so that an epoch still has several steps. */
  batchSize: number;
  maxEpochs: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
  validationShare: number;
}

interface NetworkState {
  encoding: Encoding;
  perceptron: Perceptron;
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
    rateDecay: 0.5,
    weightDecay: 0.01,
    // Not a power of two, whose rows would fight over the same lines of the cache when a batch is transposed.
    batchSize: 240,
    maxEpochs: 100,
    patience: 4,
    validationShare: 0.1,
  },

  async fit(ordered, settings, run) {
    checkSettings(settings);
    const random = seededRandom(run.seed);
    const data = takeRows(ordered, shuffle(allRows(ordered.table.rowCount), random));
    const design = fitDesign(data, settings, run.seed);
    const inputs = inputsOf(design);
    const { target, unit } = inStandardUnits(data);
    const meanWeight = sum(weightsOf(data)) / data.table.rowCount;
    const lesson = { inputs, target, weights: weightsOf(data).map((weight) => weight / meanWeight) };
    const firstGuess = unit ? new Float64Array(1) : meanTarget(data).map((share) => Math.log(share + 1e-9));
    const start = newPerceptron(inputs, settings.hiddenUnits, firstGuess, random);
    const trained = train(await tensorFlow(), start, lesson, settings, random, run);
    return { encoding: design.encoding, unit, ...trained };
  },

  async predict({ encoding, perceptron, unit }, table) {
    const scores = scoreRows(
      await tensorFlow(),
      perceptron,
      inputsOf(designOf(encoding, table)),
      allRows(table.rowCount),
    );
    if (unit) return scores.map((score) => unit.centre + score * unit.scale);
    return softmaxRows(scores, scores.length / table.rowCount);
  },
};

function checkSettings(settings: NetworkSettings): void {
  for (const units of settings.hiddenUnits) checkWhole("hiddenUnits", units, 1, 4096);
  for (const name of ["batchSize", "maxEpochs", "patience"] as const) checkWhole(name, settings[name], 1);
  if (settings.dropout !== 0) checkPositive("dropout", settings.dropout, 0.9);
  for (const name of ["learningRate", "rateDecay"] as const) checkPositive(name, settings[name], 1);
  checkNotNegative("weightDecay", settings.weightDecay);
  checkPositive("validationShare", settings.validationShare, 0.5);
}

function inStandardUnits({ target }: Dataset): Pick<Lesson, "target"> & Pick<NetworkState, "unit"> {
  if (target.task === "classification") return { target, unit: null };
  const centre = sum(target.values) / target.values.length;
  const scale = Math.sqrt(variance(target.values)) || 1;
  const values = target.values.map((value) => (value - centre) / scale);
  return { target: { task: "regression", values }, unit: { centre, scale } };
}

/** Returns the perceptron as it was after its best epoch. */
function train(
  tf: TensorFlow,
  perceptron: Perceptron,
  lesson: Lesson,
  settings: NetworkSettings,
  random: Random,
  { progress, onEpoch }: Run,
): Pick<NetworkState, "perceptron" | "history"> {
  const { train: rows, test } = stratifiedHoldOut(lesson.target, settings.validationShare, random);
  const watched = test.length > 0 ? test : rows;
  const validate = (): number =>
    lossAndGradient(lesson.target, lesson.weights, watched, scoreRows(tf, perceptron, lesson.inputs, watched)) /
    watched.length;
  const batchSize = Math.min(settings.batchSize, Math.max(SMALLEST_BATCH, Math.ceil(rows.length / STEPS_PER_EPOCH)));
  const step = trainingStep(tf, perceptron, lesson, { ...settings, batchSize }, random);

  const history: Epoch[] = [];
  let best = { perceptron: structuredClone(perceptron), loss: validate() };
  let rate = settings.learningRate;
  for (let idle = 0; idle < settings.patience && history.length < settings.maxEpochs; ) {
    const order = shuffledInRuns(rows, Math.ceil(batchSize / RUNS_PER_BATCH), random);
    let loss = 0;
    for (let first = 0; first < rows.length; first += batchSize)
      loss += step(order.subarray(first, first + batchSize), rate);
    const validationLoss = validate();
    history.push({ trainingLoss: loss / rows.length, validationLoss });
    onEpoch?.(history[history.length - 1]);

    idle = validationLoss < best.loss * (1 - LEAST_GAIN) ? 0 : idle + 1;
    if (idle > 0) rate *= settings.rateDecay;
    if (validationLoss < best.loss) best = { perceptron: structuredClone(perceptron), loss: validationLoss };
    // The last epoch is not known beforehand, so the bar closes on its end without reaching it.
    progress(1 - 0.9 ** history.length, `Training the network, epoch ${history.length}`);
  }
  return { perceptron: best.perceptron, history };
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
