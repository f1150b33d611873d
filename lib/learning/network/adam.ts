// Kingma and Ba (2015), with the decoupled weight decay of Loshchilov and Hutter (2019). The optimiser of TensorFlow.js
// makes fourteen tensors for every array at every step, and cannot move only the rows that a batch has touched.
const MEAN_MEMORY = 0.9;
const SQUARE_MEMORY = 0.999;
const EPSILON = 1e-7;

/** Moves the values from `first` up to `end` against their gradient. */
type Mover = (gradient: Float32Array, stride: number, first?: number, end?: number) => void;

/** The learning rate, corrected for the running means' start at zero. `step` counts from 1. */
export function strideAt(step: number, rate: number): number {
  return (rate * Math.sqrt(1 - SQUARE_MEMORY ** step)) / (1 - MEAN_MEMORY ** step);
}

export function adam(values: Float32Array, decay: number): Mover {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  return (gradient, stride, first = 0, end = values.length) => {
    const kept = 1 - stride * decay;
    for (let at = first; at < end; at++) {
      // A unit that has died gets no gradient, and its mean would fade into the processor's slow subnormal numbers.
      const slope = gradient[at] + 1e-30;
      means[at] = MEAN_MEMORY * means[at] + (1 - MEAN_MEMORY) * slope;
      squares[at] = SQUARE_MEMORY * squares[at] + (1 - SQUARE_MEMORY) * slope * slope;
      values[at] = values[at] * kept - (stride * means[at]) / (Math.sqrt(squares[at]) + EPSILON);
    }
  };
}
