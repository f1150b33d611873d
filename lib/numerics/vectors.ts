export function dot(left: Float64Array, right: Float64Array): number {
  // Two sums, so that one addition need not wait for the last.
  let even = 0;
  let odd = 0;
  let at = 0;
  for (; at + 1 < left.length; at += 2) {
    even += left[at] * right[at];
    odd += left[at + 1] * right[at + 1];
  }
  return even + odd + (at < left.length ? left[at] * right[at] : 0);
}

/** `target += factor * source`. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let at = 0; at < target.length; at++) target[at] += factor * source[at];
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** Of the values themselves, not of a population that they sample. */
export function variance(values: ArrayLike<number>): number {
  const mean = sum(values) / values.length;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - mean) ** 2;
  return squares / values.length;
}
