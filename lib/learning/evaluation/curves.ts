// Each curve is of one class against the rest.

export interface Roc {
  /** Null if the rows are all of the class, or none are. */
  auc: number | null;
  points: [falsePositiveRate: number, truePositiveRate: number][];
}

export interface CalibrationBin {
  predicted: number;
  observed: number;
  count: number;
}

/** The curve keeps a point each time that its two rates have risen by this much together. The area uses them all. */
const ROC_STEP = 0.04;
const CALIBRATION_BINS = 10;

export function roc(labels: Int32Array, probabilities: Float64Array, label: number): Roc {
  const classCount = probabilities.length / labels.length;
  const scores = new Float64Array(labels.length).map((_, row) => probabilities[row * classCount + label]);
  const positives = scores.filter((_, row) => labels[row] === label).sort();
  const negatives = scores.filter((_, row) => labels[row] !== label).sort();
  if (positives.length === 0 || negatives.length === 0) return { auc: null, points: [] };

  const points: Roc["points"] = [[0, 0]];
  let positivesLeft = positives.length;
  let negativesLeft = negatives.length;
  let [auc, falseRate, trueRate, lastKept] = [0, 0, 0, 0];
  while (positivesLeft + negativesLeft > 0) {
    const threshold = Math.max(positives[positivesLeft - 1] ?? -1, negatives[negativesLeft - 1] ?? -1);
    if (Number.isNaN(threshold)) throw new RangeError("A probability is not a number.");
    while (positives[positivesLeft - 1] === threshold) positivesLeft--;
    while (negatives[negativesLeft - 1] === threshold) negativesLeft--;
    const [nextFalse, nextTrue] = [1 - negativesLeft / negatives.length, 1 - positivesLeft / positives.length];
    auc += ((nextFalse - falseRate) * (nextTrue + trueRate)) / 2;
    [falseRate, trueRate] = [nextFalse, nextTrue];
    if (falseRate + trueRate - lastKept >= ROC_STEP || falseRate + trueRate === 2) {
      points.push([falseRate, trueRate]);
      lastKept = falseRate + trueRate;
    }
  }
  return { auc, points };
}

/** How often the class occurred among the rows given each tenth of probability. Empty tenths are left out. */
export function calibration(labels: Int32Array, probabilities: Float64Array, label: number): CalibrationBin[] {
  const classCount = probabilities.length / labels.length;
  const bins = Array.from({ length: CALIBRATION_BINS }, () => ({ predicted: 0, observed: 0, count: 0 }));
  labels.forEach((actual, row) => {
    const probability = probabilities[row * classCount + label];
    const bin = bins[Math.min(Math.floor(probability * CALIBRATION_BINS), CALIBRATION_BINS - 1)];
    bin.predicted += probability;
    bin.observed += Number(actual === label);
    bin.count++;
  });
  return bins
    .filter(({ count }) => count > 0)
    .map(({ predicted, observed, count }) => ({ predicted: predicted / count, observed: observed / count, count }));
}
