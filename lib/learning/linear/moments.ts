import type { Design } from "../preparation/encoding";
import { forEachBlock } from "../preparation/encoding";
import { addProduct, transposed } from "./matrix";

export interface Moments {
  weight: number;
  means: Float64Array;
  /** The weighted sum of products about the means: the covariance times `weight`. */
  scatter: Float64Array;
}

/** One pass. The design is already centred near these rows, so subtracting the means afterwards loses no digits. */
export function momentsOf(design: Design, rows: Uint32Array, weights: Float64Array): Moments {
  const { width } = design.encoding;
  const totals = new Float64Array(width);
  const scatter = new Float64Array(width * width);
  let weight = 0;
  forEachBlock(design, rows, (block, first) => {
    weight += weighBlock(block.values, rows.subarray(first, first + block.rows), weights, totals);
    addProduct(scatter, transposed(block), block, "symmetric");
  });
  const means = totals.map((total) => total / weight || 0);
  for (let row = 0; row < width; row++) {
    for (let column = 0; column <= row; column++) {
      scatter[row * width + column] -= totals[row] * means[column];
      scatter[column * width + row] = scatter[row * width + column];
    }
  }
  return { weight, means, scatter };
}

/** `factor × square + ridge × I`. The diagonal is also lifted above rounding, which in large units outgrows any ridge. */
export function ridged(square: Float64Array, factor: number, ridge: number): Float64Array {
  const diagonalStep = Math.sqrt(square.length) + 1;
  return square.map((value, at) => factor * value + (at % diagonalStep === 0 ? ridge + 1e-12 * factor * value : 0));
}

/** Adds the rows to `totals`, scales each by the root of its weight, and returns the weight of them all. */
function weighBlock(block: Float64Array, rows: Uint32Array, weights: Float64Array, totals: Float64Array): number {
  const width = totals.length;
  let blockWeight = 0;
  for (let at = 0, first = 0; at < rows.length; at++, first += width) {
    const weight = weights[rows[at]];
    blockWeight += weight;
    for (let column = 0; column < width; column++) totals[column] += weight * block[first + column];
    if (weight === 1) continue;
    const root = Math.sqrt(weight);
    for (let column = 0; column < width; column++) block[first + column] *= root;
  }
  return blockWeight;
}
