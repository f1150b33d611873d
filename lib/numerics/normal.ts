// The standard normal distribution, to about 14 significant digits in both tails.

const LN_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);
const NODES_PER_UNIT = 16;
const TABLE_END = 16;
const TERMS = 8;

/** Laplace's continued fraction (Abramowitz and Stegun 26.2.14), which converges at once this far out. */
function distantMillsRatio(x: number): number {
  let denominator = x;
  for (let term = 10; term > 0; term--) denominator = x + term / denominator;
  return 1 / denominator;
}

/** Taylor series of the Mills ratio M at each node, from M' = xM − 1. Stepping towards zero damps rounding errors. */
function tabulateMillsRatio(): Float64Array {
  const table = new Float64Array((TABLE_END * NODES_PER_UNIT + 1) * TERMS);
  let value = distantMillsRatio(TABLE_END);
  for (let node = TABLE_END * NODES_PER_UNIT; node >= 0; node--) {
    const x = node / NODES_PER_UNIT;
    const series = [value, x * value - 1];
    for (let n = 1; n < 2 * TERMS; n++) series.push((x * series[n] + series[n - 1]) / (n + 1));
    table.set(series.slice(0, TERMS), node * TERMS);
    value = series.reduceRight((sum, coefficient) => coefficient - sum / NODES_PER_UNIT);
  }
  return table;
}

const taylor = tabulateMillsRatio();

/** (1 − Φ(x)) / φ(x), for x ≥ 0. */
function millsRatio(x: number): number {
  if (!(x < TABLE_END)) return distantMillsRatio(x);
  const node = (x * NODES_PER_UNIT + 0.5) | 0;
  const offset = x - node / NODES_PER_UNIT;
  const first = node * TERMS;
  let sum = taylor[first + TERMS - 1];
  for (let term = TERMS - 2; term >= 0; term--) sum = sum * offset + taylor[first + term];
  return sum;
}

export function normalPdf(x: number): number {
  return Math.exp(-0.5 * x * x - LN_ROOT_TWO_PI);
}

export function normalCdf(x: number): number {
  const tail = normalPdf(x) * millsRatio(Math.abs(x));
  return x < 0 ? tail : 1 - tail;
}

/** Stays finite far below the point where `normalCdf` rounds to zero. */
export function normalLogCdf(x: number): number {
  return x < 0 ? Math.log(millsRatio(-x)) - 0.5 * x * x - LN_ROOT_TWO_PI : Math.log1p(-normalCdf(-x));
}

/** Abramowitz and Stegun 26.2.23, polished by Halley's method. */
export function normalQuantile(probability: number): number {
  if (probability > 0.5) return -normalQuantile(1 - probability);
  if (probability === 0) return -Infinity;
  const t = Math.sqrt(-2 * Math.log(probability));
  let x = (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) - t;
  for (let step = 0; step < 2; step++) {
    const newtonStep = (normalCdf(x) - probability) / normalPdf(x);
    x -= newtonStep / (1 + 0.5 * x * newtonStep);
  }
  return x;
}
