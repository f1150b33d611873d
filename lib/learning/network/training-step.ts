import type { Tensor } from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/numerics/random";
import type { Target } from "../learner";
import type { Design } from "../preparation/encoding";
import { lossAndGradient } from "../training-loss";
import { adam } from "./adam";
import { activations, batchReader, type LayerValues, toTensors } from "./perceptron";
import type { TensorFlow } from "./tensor-flow";

export interface Lesson {
  design: Design;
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
 * Returns a function that learns from one batch, changing `values`, and gives that batch's summed loss. The backward
 * pass is written out, because the automatic one asks for transposed products, which the wasm backend does slowly.
 */
export function trainingStep(
  tf: TensorFlow,
  values: LayerValues[],
  lesson: Lesson,
  { batchSize, dropout, weightDecay }: StepSettings,
  random: Random,
): (rows: Uint32Array, rate: number) => number {
  const read = batchReader(tf, lesson.design, batchSize);
  const movers = values.map(({ weights, biases }) => ({
    weights: adam(weights, weightDecay),
    biases: adam(biases, 0),
  }));
  const widest = Math.max(...values.map(({ biases }) => biases.length));
  const thin = dropout > 0 ? dropoutMasks(tf, dropout, batchSize * widest, random) : undefined;

  return (rows, rate) =>
    tf.tidy(() => {
      const layers = toTensors(tf, values);
      const outputs = activations(tf, layers, read(rows), thin);
      const errors = new Float64Array(outputs[layers.length].dataSync());
      const loss = lossAndGradient(lesson.target, lesson.weights, rows, errors);

      const perRow = tf.fill([1, rows.length], 1);
      let blame: Tensor = tf.tensor(new Float32Array(errors), outputs[layers.length].shape);
      for (let depth = layers.length - 1; depth >= 0; depth--) {
        movers[depth].weights(tf.matMul(tf.transpose(outputs[depth]), blame).dataSync(), rate);
        movers[depth].biases(tf.matMul(perRow, blame).dataSync(), rate);
        if (depth === 0) break;
        // Only units that fired and were kept pass blame back. Dropout's constant factor is left out: Adam ignores it.
        blame = tf.mul(tf.matMul(blame, tf.transpose(layers[depth].weights)), tf.step(outputs[depth]));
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
