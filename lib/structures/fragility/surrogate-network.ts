import { allRows } from "@/lib/learning/dataset";
import type { FeatureTable } from "@/lib/learning/learner";
import { inputsOf } from "@/lib/learning/network/lookups";
import { newPerceptron, scoreRows } from "@/lib/learning/network/perceptron";
import { tensorFlow } from "@/lib/learning/network/tensor-flow";
import { trainingStep } from "@/lib/learning/network/training-step";
import { DEFAULT_ENCODING, fitDesign } from "@/lib/learning/preparation/encoding";
import type { Random } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";

export type Role = "train" | "validate" | "test";

export interface SurrogateData {
  table: FeatureTable;
  targets: number[];
  /** Where true, the target is only a lower bound. */
  censored: boolean[];
}

const HIDDEN_UNITS = 8;
const LEARNING_RATE = 0.03;
const EPOCHS = 200;
/** No row pulls harder than one that is this far off (Huber's loss), so the network learns the median drift. */
const HUBER_LIMIT = 0.1;
/** A few records give few truly different rows, so the weights are held small. */
const WEIGHT_DECAY = 0.2;

/** Trains 8 ReLU units by Adam, and returns every row's prediction from the late epoch that validates best. */
export async function trainNetwork(
  { table, targets, censored }: SurrogateData,
  roles: Role[],
  random: Random,
): Promise<Float64Array> {
  const tf = await tensorFlow();
  const rows = allRows(table.rowCount);
  const [training, validation] = ["train", "validate"].map((role) => rows.filter((row) => roles[row] === role));
  const values = Float64Array.from(targets);
  const target = { task: "regression", values } as const;
  // Inputs are centred over all rows, which tells the network nothing of any drift.
  const inputs = inputsOf(fitDesign({ table, target }, { ...DEFAULT_ENCODING, scaling: "none" }, 0));
  const mean = sum(Float64Array.from(training, (row) => targets[row])) / training.length;
  const network = newPerceptron(inputs, [HIDDEN_UNITS], Float64Array.of(mean), random);
  // Left near zero, every unit would bend at the middle level.
  const [{ biases }] = network.layers;
  biases.set(biases.map(() => 2 * random() - 1));
  const lesson = { inputs, target, weights: new Float64Array(rows.length).fill(1) };
  const step = trainingStep(
    tf,
    network,
    lesson,
    { batchSize: training.length, dropout: 0, weightDecay: WEIGHT_DECAY },
    random,
  );

  let best: { error: number; predictions: Float64Array } = {
    error: Infinity,
    predictions: new Float64Array(rows.length),
  };
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    const predictions = scoreRows(tf, network, inputs, rows);
    // A prediction above a lower bound is no error.
    const missOf = (row: number): number => Math.max(targets[row] - predictions[row], censored[row] ? 0 : -Infinity);
    for (const row of training)
      values[row] = predictions[row] + Math.max(-HUBER_LIMIT, Math.min(HUBER_LIMIT, missOf(row)));
    step(training, LEARNING_RATE * (1 - (0.9 * epoch) / EPOCHS));
    if (epoch < EPOCHS / 2) continue;
    const error = sum(Float64Array.from(validation, (row) => Math.abs(missOf(row))));
    if (error < best.error) best = { error, predictions };
  }
  return best.predictions;
}
