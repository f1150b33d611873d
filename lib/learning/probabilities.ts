/** Turns each row of log odds into probabilities, in place. */
export function softmaxRows(scores: Float64Array, classCount: number): Float64Array {
  for (let first = 0; first < scores.length; first += classCount) {
    const end = first + classCount;
    let highest = scores[first];
    for (let at = first + 1; at < end; at++) if (scores[at] > highest) highest = scores[at];
    let total = 0;
    for (let at = first; at < end; at++) {
      scores[at] = scores[at] === highest ? 1 : Math.exp(scores[at] - highest);
      total += scores[at];
    }
    for (let at = first; at < end; at++) scores[at] /= total;
  }
  return scores;
}

/** A tie goes to the first class. */
export function likeliestClass(probabilities: ArrayLike<number>, classCount: number, row: number): number {
  const first = row * classCount;
  let best = 0;
  for (let label = 1; label < classCount; label++) {
    if (probabilities[first + label] > probabilities[first + best]) best = label;
  }
  return best;
}

export function repeatRow(row: ArrayLike<number>, count: number): Float64Array {
  const rows = new Float64Array(row.length * count);
  for (let first = 0; first < rows.length; first += row.length) {
    for (let at = 0; at < row.length; at++) rows[first + at] = row[at];
  }
  return rows;
}
