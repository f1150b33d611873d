import type { Tensor } from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/numerics/random";
import { matrix } from "../linear/matrix";
import { encodeRows } from "../preparation/encoding";
import { type Inputs, lookUp } from "./lookups";
import type { TensorFlow } from "./tensor-flow";

/** A ReLU network grows without bound outside its data, so inputs stop this many spreads from their centre. */
const INPUT_LIMIT = 6;
const PREDICTION_BATCH = 1000;

export interface Perceptron {
  /** `weights` holds a row for each input. */
  layers: { weights: Float32Array; biases: Float32Array }[];
  /** More rows of the first layer's weights: one for each category that is looked up. */
  lookups: Float32Array;
}

/**
 * He's initialisation. The last layer starts at `firstGuess` whatever the input, so training can only improve on it,
 * and a category starts at zero, so one that training never meets counts as missing.
 */
export function newPerceptron(
  inputs: Inputs,
  hiddenUnits: number[],
  firstGuess: Float64Array,
  random: Random,
): Perceptron {
  const widths = [inputs.dense.encoding.width, ...hiddenUnits];
  const hidden = hiddenUnits.map((units, depth) => {
    const limit = Math.sqrt(6 / widths[depth]);
    const weights = Float32Array.from({ length: widths[depth] * units }, () => (2 * random() - 1) * limit);
    // With only looked-up columns a unit starts at its bias, so that must make it fire and tell it from the others.
    return { weights, biases: Float32Array.from({ length: units }, () => 0.1 * random()) };
  });
  const lastWeights = new Float32Array(widths[hiddenUnits.length] * firstGuess.length);
  const layers = [...hidden, { weights: lastWeights, biases: Float32Array.from(firstGuess) }];
  return { layers, lookups: new Float32Array(inputs.lookupRows * layers[0].biases.length) };
}

/**
 * Returns a pass over up to `mostRows` rows. It gives the dense inputs and then what leaves each layer, and the
 * weights that it used. `thin` is dropout.
 */
export function forwardPass(
  tf: TensorFlow,
  { layers, lookups }: Perceptron,
  inputs: Inputs,
  mostRows: number,
  thin?: (units: Tensor) => Tensor,
): (rows: Uint32Array) => { outputs: Tensor[]; weights: Tensor[] } {
  const { width } = inputs.dense.encoding;
  const block = matrix(mostRows, width);
  const single = new Float32Array(block.values.length);
  return (rows) => {
    single.set(encodeRows(inputs.dense, rows, block).values);
    const dense = tf.tensor2d(single.subarray(0, rows.length * width), [rows.length, width]);
    const outputs: Tensor[] = [tf.clipByValue(dense, -INPUT_LIMIT, INPUT_LIMIT)];
    const weights = layers.map((layer, depth) =>
      tf.tensor2d(layer.weights, [layers[depth - 1]?.biases.length ?? width, layer.biases.length]),
    );
    layers.forEach(({ biases }, depth) => {
      const isHidden = depth < layers.length - 1;
      const product = { a: outputs[depth], b: weights[depth], bias: tf.tensor1d(biases) };
      let units: Tensor;
      if (depth === 0 && lookups.length > 0) {
        const looked = tf.tensor2d(lookUp(inputs, lookups, biases.length, rows), [rows.length, biases.length]);
        units = tf.add(tf.fused.matMul(product), looked);
        if (isHidden) units = tf.relu(units);
      } else units = tf.fused.matMul({ ...product, activation: isHidden ? "relu" : "linear" });
      outputs.push(thin && isHidden ? thin(units) : units);
    });
    return { outputs, weights };
  };
}

/** The last layer's output for these rows, row by row. */
export function scoreRows(tf: TensorFlow, perceptron: Perceptron, inputs: Inputs, rows: Uint32Array): Float64Array {
  const depth = perceptron.layers.length;
  const outputCount = perceptron.layers[depth - 1].biases.length;
  const scores = new Float64Array(rows.length * outputCount);
  const pass = forwardPass(tf, perceptron, inputs, Math.min(PREDICTION_BATCH, rows.length));
  for (let first = 0; first < rows.length; first += PREDICTION_BATCH) {
    tf.tidy(() => {
      scores.set(pass(rows.subarray(first, first + PREDICTION_BATCH)).outputs[depth].dataSync(), first * outputCount);
    });
  }
  return scores;
}
