import type { Tensor } from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/numerics/random";
import type { Target } from "../learner";
import { lossAndGradient } from "../training-loss";
import { adam, strideAt } from "./adam";
import { type Inputs, scatter } from "./lookups";
import { forwardPass, type Perceptron } from "./perceptron";
import type { TensorFlow } from "./tensor-flow";

export interface Lesson {
  inputs: Inputs;
  target: Target;
  /** With a mean of 1. */
  weights: Float64Array;
}

interface StepSettings {
  batchSize: number;
  dropout: number;
  weightDecay: number;
}

/**
 * Returns a function that learns from one batch, changing the perceptron, and gives that batch's summed loss. The backward
 * pass is written out, because the automatic one asks for transposed products, which the wasm backend does slowly.
 */
export function trainingStep(
  tf: TensorFlow,
  perceptron: Perceptron,
  lesson: Lesson,
  { batchSize, dropout, weightDecay }: StepSettings,
  random: Random,
): (rows: Uint32Array, rate: number) => number {
  const { layers, lookups } = perceptron;
  const widest = Math.max(...layers.map(({ biases }) => biases.length));
  const thin = dropout > 0 ? dropoutMasks(tf, dropout, batchSize * widest, random) : undefined;
  const pass = forwardPass(tf, perceptron, lesson.inputs, batchSize, thin);
  const movers = layers.map(({ weights, biases }) => ({
    weights: adam(weights, weightDecay),
    biases: adam(biases, 0),
  }));
  const moveLookups = adam(lookups, weightDecay);
  const lookupGradient = new Float32Array(lookups.length);
  const units = layers[0].biases.length;
  let steps = 0;

  return (rows, rate) =>
    tf.tidy(() => {
      const stride = strideAt(++steps, rate);
      const { outputs, weights } = pass(rows);
      const errors = new Float64Array(outputs[layers.length].dataSync());
      const loss = lossAndGradient(lesson.target, lesson.weights, rows, errors);

      const perRow = tf.fill([1, rows.length], 1);
      let blame: Tensor = tf.tensor(new Float32Array(errors), outputs[layers.length].shape);
      for (let depth = layers.length - 1; depth >= 0; depth--) {
        movers[depth].weights(tf.matMul(tf.transpose(outputs[depth]), blame).dataSync<"float32">(), stride);
        movers[depth].biases(tf.matMul(perRow, blame).dataSync<"float32">(), stride);
        if (depth === 0) break;
        // Only units that fired and were kept pass blame back. Dropout's constant factor is left out: Adam ignores it.
        blame = tf.mul(tf.matMul(blame, tf.transpose(weights[depth])), tf.step(outputs[depth]));
      }
      if (lookups.length === 0) return loss;
      for (const row of scatter(lesson.inputs, lookupGradient, blame.dataSync<"float32">(), rows)) {
        moveLookups(lookupGradient, stride, row * units, (row + 1) * units);
        lookupGradient.fill(0, row * units, (row + 1) * units);
      }
      return loss;
    });
}

/** Each mask is a window at a random place in one long seeded mask. A seeded dropout layer would never change its own. */
function dropoutMasks(tf: TensorFlow, share: number, largest: number, random: Random): (units: Tensor) => Tensor {
  const pool = Float32Array.from({ length: 2 * largest }, () => (random() < share ? 0 : 1 / (1 - share)));
  return (units) => {
    const first = Math.floor(random() * largest);
    return tf.mul(units, tf.tensor(pool.subarray(first, first + units.size), units.shape));
  };
}
