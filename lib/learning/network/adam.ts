// Kingma and Ba (2015), with the decoupled weight decay of Loshchilov and Hutter (2019). The optimiser of TensorFlow.js
// makes fourteen tensors for every array at every step, which costs more than the step's matrix products.
const MEAN_MEMORY = 0.9;
const SQUARE_MEMORY = 0.999;
const EPSILON = 1e-7;

/** Returns a function that moves `values` one step against a gradient. */
export function adam(values: Float32Array, decay: number): (gradient: ArrayLike<number>, rate: number) => void {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  let steps = 0;
  return (gradient, rate) => {
    steps++;
    const stride = (rate * Math.sqrt(1 - SQUARE_MEMORY ** steps)) / (1 - MEAN_MEMORY ** steps);
    const kept = 1 - rate * decay;
    for (let at = 0; at < values.length; at++) {
      // A unit that has died gets no gradient, and its mean would fade into the processor's slow subnormal numbers.
      const slope = gradient[at] + 1e-30;
      means[at] = MEAN_MEMORY * means[at] + (1 - MEAN_MEMORY) * slope;
      squares[at] = SQUARE_MEMORY * squares[at] + (1 - SQUARE_MEMORY) * slope * slope;
      values[at] = values[at] * kept - (stride * means[at]) / (Math.sqrt(squares[at]) + EPSILON);
    }
  };
}
