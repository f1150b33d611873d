import type { Tensor, Tensor2D } from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/numerics/random";
import { matrix } from "../linear/matrix";
import { type Design, encodeRows } from "../preparation/encoding";
import type { TensorFlow } from "./tensor-flow";

/** A ReLU network grows without bound outside its data, so inputs stop this many spreads from their centre. */
const INPUT_LIMIT = 6;
const PREDICTION_BATCH = 1024;

/** `weights` holds a row for each input. */
export interface LayerValues {
  weights: Float32Array;
  biases: Float32Array;
}

export interface Layer {
  weights: Tensor;
  biases: Tensor;
}

/** He's initialisation. The last layer starts at `firstGuess` whatever the input, so training can only improve on it. */
export function initialLayers(widths: number[], firstGuess: Float64Array, random: Random): LayerValues[] {
  const hidden = widths.slice(1).map((units, depth) => {
    const limit = Math.sqrt(6 / widths[depth]);
    const weights = Float32Array.from({ length: widths[depth] * units }, () => (2 * random() - 1) * limit);
    return { weights, biases: new Float32Array(units) };
  });
  const lastWeights = new Float32Array(widths[widths.length - 1] * firstGuess.length);
  return [...hidden, { weights: lastWeights, biases: Float32Array.from(firstGuess) }];
}

export function toTensors(tf: TensorFlow, layers: LayerValues[]): Layer[] {
  return layers.map(({ weights, biases }) => ({
    weights: tf.tensor2d(weights, [weights.length / biases.length, biases.length]),
    biases: tf.tensor1d(biases),
  }));
}

/** Returns a function that encodes up to `mostRows` rows as a tensor. */
export function batchReader(tf: TensorFlow, design: Design, mostRows: number): (rows: Uint32Array) => Tensor2D {
  const { width } = design.encoding;
  const block = matrix(mostRows, width);
  const single = new Float32Array(block.values.length);
  return (rows) => {
    single.set(encodeRows(design, rows, block).values);
    const inputs = tf.tensor2d(single.subarray(0, rows.length * width), [rows.length, width]);
    return tf.clipByValue(inputs, -INPUT_LIMIT, INPUT_LIMIT);
  };
}

/** The inputs, then what leaves each layer. `thin` is dropout. */
export function activations(
  tf: TensorFlow,
  layers: Layer[],
  inputs: Tensor,
  thin?: (units: Tensor) => Tensor,
): Tensor[] {
  const outputs = [inputs];
  layers.forEach(({ weights, biases }, depth) => {
    const isLast = depth === layers.length - 1;
    const activation = isLast ? "linear" : "relu";
    const units = tf.fused.matMul({ a: outputs[depth], b: weights, bias: biases, activation });
    outputs.push(thin && !isLast ? thin(units) : units);
  });
  return outputs;
}

/** The last layer's output for these rows, row by row. */
export function scoreRows(tf: TensorFlow, values: LayerValues[], design: Design, rows: Uint32Array): Float64Array {
  const outputs = values[values.length - 1].biases.length;
  const scores = new Float64Array(rows.length * outputs);
  const read = batchReader(tf, design, Math.min(PREDICTION_BATCH, rows.length));
  tf.tidy(() => {
    const layers = toTensors(tf, values);
    for (let first = 0; first < rows.length; first += PREDICTION_BATCH) {
      tf.tidy(() => {
        const inputs = read(rows.subarray(first, first + PREDICTION_BATCH));
        scores.set(activations(tf, layers, inputs)[layers.length].dataSync(), first * outputs);
      });
    }
  });
  return scores;
}
