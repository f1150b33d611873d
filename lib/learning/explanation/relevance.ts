// How much each column says about the class on its own: equations 6 and 7 of the regional publication.
import { sum } from "@/lib/numerics/vectors";
import type { Feature } from "../learner";
import { evenSample, quantiles } from "../preparation/quantiles";
import type { Classes } from "../targets";

const BINS = 32;
const EDGE_SAMPLE = 10_000;

/** Between-class over within-class variance. Null for categories, and where nothing varies within a class. */
export function anovaF({ values, categories }: Feature, { labels, classCount }: Classes): number | null {
  if (categories) return null;
  const counts = new Float64Array(classCount);
  const means = new Float64Array(classCount);
  let within = 0;
  // Welford's running mean.
  for (let row = 0; row < values.length; row++) {
    const label = labels[row];
    const offset = values[row] - means[label];
    if (!Number.isFinite(offset)) continue;
    means[label] += offset / ++counts[label];
    within += offset * (values[row] - means[label]);
  }
  const mean = sum(means.map((ofClass, label) => ofClass * counts[label])) / sum(counts);
  const between = sum(means.map((ofClass, label) => counts[label] * (ofClass - mean) ** 2));
  const present = counts.filter((count) => count > 0).length;
  const ratio = between / (present - 1) / (within / (sum(counts) - present));
  return Number.isFinite(ratio) ? ratio : null;
}

/**
 * In nats, with numbers in up to 32 equally full bins and gaps in one more. Counting alone finds information even in
 * noise, so what noise would give (Miller and Madow) is taken off.
 */
export function mutualInformation({ values, categories }: Feature, { labels, classCount }: Classes): number {
  const shares = Array.from({ length: BINS - 1 }, (_, edge) => (edge + 1) / BINS);
  const edges = categories ? [] : quantiles(evenSample(values, EDGE_SAMPLE), shares);
  const gapBin = categories?.length ?? BINS;
  const joint = new Float64Array((gapBin + 1) * classCount);
  const ofBin = new Float64Array(gapBin + 1);
  const ofClass = new Float64Array(classCount);
  for (let row = 0; row < values.length; row++) {
    let bin = Number.isNaN(values[row]) ? gapBin : categories ? values[row] : 0;
    while (bin < edges.length && edges[bin] < values[row]) bin++;
    joint[bin * classCount + labels[row]]++;
    ofBin[bin]++;
    ofClass[labels[row]]++;
  }
  const entropy = (counts: Float64Array): number => {
    const filled = counts.filter((count) => count > 0).map((count) => count / values.length);
    return -sum(filled.map((share) => share * Math.log(share))) + (filled.length - 1) / (2 * values.length);
  };
  return Math.max(0, entropy(ofBin) + entropy(ofClass) - entropy(joint));
}
