import { BINS } from "./binned-table";
import { curvatureOf } from "./packed-sums";
import { UNUSABLE, type Workspace } from "./workspace";

/** A cut's gain is G²/(H + λ) of the children less that of the parent (Chen and Guestrin 2016). */
interface CutSearch {
  scan(seat: number, slot: number, column: number): void;
  /** After all the requested scans of the column. */
  conclude(seat: number, column: number): void;
}

/** Finds each node's own best cut, with missing values on either side. */
export function nodeCutSearch(space: Workspace, binCounts: Int32Array): CutSearch {
  const { histograms, gains, cuts, totals, floors, penalties } = space;

  const findCut = (seat: number, slot: number, column: number, missingLeft: number): void => {
    const histogram = slot * binCounts.length + column;
    const first = histogram * BINS;
    const end = first + binCounts[column];
    const penalty = penalties[seat];
    const total = totals[slot];
    const gradient = Math.floor(total);
    const curvature = curvatureOf(total);
    const floor = floors[slot];
    const ceiling = curvature - floor;
    let left = missingLeft * histograms[first];
    let best = -1;
    let bestCell = 0;
    for (let cell = first + 1; cell < end; cell++) {
      left += histograms[cell];
      const leftGradient = Math.floor(left);
      const leftCurvature = left - leftGradient;
      if (leftCurvature < floor) continue;
      if (leftCurvature > ceiling) break;
      const rightCurvature = curvature - leftCurvature;
      const rightGradient = total - left - rightCurvature;
      const leftWeight = leftCurvature + penalty;
      const rightWeight = rightCurvature + penalty;
      const scaled = leftGradient * leftGradient * rightWeight + rightGradient * rightGradient * leftWeight;
      if (scaled > best * (leftWeight * rightWeight) && histograms[cell] !== 0) {
        best = scaled / (leftWeight * rightWeight);
        bestCell = cell;
      }
    }
    const gain = Math.max(0, best - (gradient * gradient) / (curvature + penalty));
    if (bestCell > 0 && gain > gains[histogram]) {
      gains[histogram] = gain;
      cuts[histogram] = 2 * (bestCell - first) + missingLeft;
    }
  };

  return {
    scan(seat, slot, column) {
      const histogram = slot * binCounts.length + column;
      gains[histogram] = UNUSABLE;
      findCut(seat, slot, column, 0);
      if (histograms[histogram * BINS] !== 0) findCut(seat, slot, column, 1);
    },
    conclude() {},
  };
}

/** Finds the cut that is best for all the nodes of a level together. Missing values count as the lowest. */
export function levelCutSearch(space: Workspace, binCounts: Int32Array): CutSearch {
  const { histograms, gains, levelGains, levelCuts, totals, floors, penalties } = space;
  // By column and bin. A node's gain changes only at a bin that it uses, so only the changes are kept.
  const changes = new Float64Array(binCounts.length * BINS);

  return {
    scan(seat, slot, column) {
      const histogram = slot * binCounts.length + column;
      const first = histogram * BINS;
      const firstChange = column * BINS;
      const binCount = binCounts[column];
      const penalty = penalties[seat];
      const total = totals[slot];
      const gradient = Math.floor(total);
      const curvature = curvatureOf(total);
      const whole = (gradient * gradient) / (curvature + penalty);
      const floor = floors[slot];
      let left = 0;
      let before = 0;
      gains[histogram] = UNUSABLE;
      for (let bin = 0; bin < binCount; bin++) {
        if (histograms[first + bin] === 0) continue;
        left += histograms[first + bin];
        const leftGradient = Math.floor(left);
        const leftCurvature = left - leftGradient;
        if (leftCurvature < floor) continue;
        if (curvature - leftCurvature < floor) {
          changes[firstChange + bin] -= before;
          return;
        }
        const rightCurvature = curvature - leftCurvature;
        const rightGradient = total - left - rightCurvature;
        const gain =
          (leftGradient * leftGradient) / (leftCurvature + penalty) +
          (rightGradient * rightGradient) / (rightCurvature + penalty) -
          whole;
        changes[firstChange + bin] += gain - before;
        before = gain;
        gains[histogram] = 0;
      }
    },
    conclude(seat, column) {
      const result = seat * binCounts.length + column;
      const firstChange = column * BINS;
      let gain = 0;
      levelGains[result] = 0;
      for (let bin = 0; bin < binCounts[column]; bin++) {
        gain += changes[firstChange + bin];
        changes[firstChange + bin] = 0;
        if (gain <= levelGains[result] || bin === binCounts[column] - 1) continue;
        levelGains[result] = gain;
        levelCuts[result] = 2 * bin + 1;
      }
    },
  };
}
