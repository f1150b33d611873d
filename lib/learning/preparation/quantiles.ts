/** Linear between order statistics, as NumPy's default is. Missing values are left out; with none present, 0. */
export function quantiles(values: Float32Array, shares: number[]): number[] {
  const sorted = values.filter(Number.isFinite).sort();
  return shares.map((share) => {
    if (sorted.length === 0) return 0;
    const rank = share * (sorted.length - 1);
    const below = sorted[Math.floor(rank)];
    return below + (rank % 1) * (sorted[Math.ceil(rank)] - below);
  });
}

export function evenSample(values: Float32Array, most: number): Float32Array {
  if (values.length <= most) return values;
  const sample = new Float32Array(most);
  for (let at = 0; at < most; at++) sample[at] = values[Math.floor((at * values.length) / most)];
  return sample;
}
