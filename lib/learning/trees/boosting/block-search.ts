import { BINS, type BinnedTable, type Block, LANES } from "./binned-table";
import { curvatureOf, gradientOf } from "./packed-sums";
import { NO_SLOT, UNUSABLE, type Workspace } from "./workspace";

/** Of a size known when this is compiled, which spares the hottest loop its bounds checks. One for each thread. */
const laneSums = new Float64Array(LANES * BINS);

function sumLanes(words: Int32Array, rows: Int32Array, packed: Float64Array, start: number, end: number): void {
  laneSums.fill(0);
  for (let index = start; index < end; index++) {
    const word = words[rows[index]];
    const value = packed[index];
    laneSums[word & 255] += value;
    laneSums[256 + ((word >> 8) & 255)] += value;
    laneSums[512 + ((word >> 16) & 255)] += value;
    laneSums[768 + (word >>> 24)] += value;
  }
}

/** Fills the histograms that a workspace asks for and finds their best cuts, one block of columns at a time. */
export class BlockSearch {
  private readonly groupSums: Float64Array;
  private readonly usedGroups: Int32Array;
  private readonly usedSums: Float64Array;
  private usedCount = 0;
  /** By member of the block and bin, for symmetric trees. */
  private readonly levelSums: Float64Array;

  constructor(
    private readonly table: BinnedTable,
    private readonly space: Workspace,
    private readonly isSymmetric: boolean,
  ) {
    const mostGroups = Math.max(0, ...table.blocks.map((block) => block.groupCount));
    this.groupSums = new Float64Array(mostGroups);
    this.usedGroups = new Int32Array(mostGroups);
    this.usedSums = new Float64Array(mostGroups);
    this.levelSums = new Float64Array(table.binCounts.length * BINS);
  }

  search(block: Block): void {
    const { requests, requestCount, gains, rows, packed } = this.space;
    const { binCounts } = this.table;
    const { columns } = block;
    if (this.isSymmetric) this.levelSums.fill(0, 0, columns.length * BINS);
    for (let request = 0; request < 4 * requestCount[0]; request += 4) {
      const slot = requests[request + 2];
      const parentSlot = requests[request + 3];
      let isSummed = false;
      for (let member = 0; member < columns.length; member++) {
        const own = slot * binCounts.length + columns[member];
        const parent = parentSlot * binCounts.length + columns[member];
        const binCount = binCounts[columns[member]];
        if (gains[parentSlot === NO_SLOT ? own : parent] === UNUSABLE) {
          if (slot !== NO_SLOT) gains[own] = UNUSABLE;
          continue;
        }
        if (slot !== NO_SLOT) {
          if (!isSummed && block.groupCount > 0) this.sumGroups(block, requests[request], requests[request + 1]);
          else if (!isSummed) sumLanes(block.words, rows, packed, requests[request], requests[request + 1]);
          isSummed = true;
          if (block.groupCount > 0) this.spreadGroups(block, member, binCount);
          this.store(block.groupCount > 0 ? 0 : member, own, parentSlot === NO_SLOT ? -1 : parent, binCount);
          this.scan(slot, own, member, binCount);
        }
        if (parentSlot !== NO_SLOT) this.scan(parentSlot, parent, member, binCount);
      }
    }
    if (this.isSymmetric) this.chooseLevelCuts(columns);
  }

  /** Sums a bundle's rows by group, and lists the groups that have any. */
  private sumGroups({ words, groupCount }: Block, start: number, end: number): void {
    const { groupSums, usedGroups, usedSums } = this;
    const { rows, packed } = this.space;
    for (let index = start; index < end; index++) groupSums[words[rows[index]]] += packed[index];
    let usedCount = 0;
    for (let group = 0; group < groupCount; group++) {
      usedGroups[usedCount] = group;
      usedSums[usedCount] = groupSums[group];
      usedCount += +(groupSums[group] !== 0);
      groupSums[group] = 0;
    }
    this.usedCount = usedCount;
  }

  /** Leaves one column's histogram in the first lane. */
  private spreadGroups({ groupBins, groupCount }: Block, member: number, binCount: number): void {
    const { usedGroups, usedSums, usedCount } = this;
    const first = member * groupCount;
    for (let bin = 0; bin < binCount; bin++) laneSums[bin] = 0;
    for (let used = 0; used < usedCount; used++) laneSums[groupBins[first + usedGroups[used]]] += usedSums[used];
  }

  /** Keeps a lane as a node's histogram, and takes it from the parent's to leave the sibling's. */
  private store(lane: number, own: number, parent: number, binCount: number): void {
    const { histograms } = this.space;
    const from = lane * BINS;
    const to = own * BINS;
    const rest = parent * BINS;
    for (let bin = 0; bin < binCount; bin++) {
      const sum = laneSums[from + bin];
      histograms[to + bin] = sum;
      if (parent >= 0) histograms[rest + bin] -= sum;
    }
  }

  private scan(slot: number, histogram: number, member: number, binCount: number): void {
    const { gains, histograms } = this.space;
    gains[histogram] = UNUSABLE;
    if (this.isSymmetric) this.addLevelGains(slot, histogram, member, binCount);
    else {
      this.findCut(slot, histogram, binCount, 0);
      if (histograms[histogram * BINS] !== 0) this.findCut(slot, histogram, binCount, 1);
    }
  }

  /** The gain is G²/(H + λ) of the children less that of the parent (Chen and Guestrin 2016, equation 7). */
  private findCut(slot: number, histogram: number, binCount: number, missingLeft: number): void {
    const { histograms, gains, cuts, totals, floors } = this.space;
    const first = histogram * BINS;
    const penalty = this.space.penalty[0];
    const gradient = gradientOf(totals[slot]);
    const curvature = curvatureOf(totals[slot]);
    const floor = floors[slot];
    const ceiling = curvature - floor;
    let left = missingLeft ? histograms[first] : 0;
    let best = -1;
    let bestBin = 0;
    for (let bin = 1; bin < binCount; bin++) {
      const sum = histograms[first + bin];
      if (sum === 0) continue;
      left += sum;
      const leftCurvature = curvatureOf(left);
      if (leftCurvature < floor) continue;
      if (leftCurvature > ceiling) break;
      const leftGradient = gradientOf(left);
      const rightGradient = gradient - leftGradient;
      const leftWeight = leftCurvature + penalty;
      const rightWeight = curvature - leftCurvature + penalty;
      const scaled = leftGradient * leftGradient * rightWeight + rightGradient * rightGradient * leftWeight;
      if (scaled > best * (leftWeight * rightWeight)) {
        best = scaled / (leftWeight * rightWeight);
        bestBin = bin;
      }
    }
    const gain = Math.max(0, best - (gradient * gradient) / (curvature + penalty));
    if (bestBin > 0 && gain > gains[histogram]) {
      gains[histogram] = gain;
      cuts[histogram] = 2 * bestBin + missingLeft;
    }
  }

  /** Adds one node's gain at every cut to its level's. Missing values count as the lowest. */
  private addLevelGains(slot: number, histogram: number, member: number, binCount: number): void {
    const { histograms, gains, totals, floors } = this.space;
    const { levelSums } = this;
    const penalty = this.space.penalty[0];
    const gradient = gradientOf(totals[slot]);
    const curvature = curvatureOf(totals[slot]);
    const whole = (gradient * gradient) / (curvature + penalty);
    const floor = floors[slot];
    const first = histogram * BINS;
    const firstSum = member * BINS;
    let left = 0;
    let before = 0;
    // The gain changes only at a bin in use, so `levelSums` holds changes.
    for (let bin = 0; bin < binCount; bin++) {
      if (histograms[first + bin] === 0) continue;
      left += histograms[first + bin];
      const leftCurvature = curvatureOf(left);
      if (leftCurvature < floor) continue;
      if (curvature - leftCurvature < floor) {
        levelSums[firstSum + bin] -= before;
        return;
      }
      const leftGradient = gradientOf(left);
      const rightGradient = gradient - leftGradient;
      const gain =
        (leftGradient * leftGradient) / (leftCurvature + penalty) +
        (rightGradient * rightGradient) / (curvature - leftCurvature + penalty) -
        whole;
      levelSums[firstSum + bin] += gain - before;
      before = gain;
      gains[histogram] = 0;
    }
  }

  private chooseLevelCuts(columns: number[]): void {
    const { levelGains, levelCuts } = this.space;
    for (let member = 0; member < columns.length; member++) {
      const column = columns[member];
      let gain = 0;
      levelGains[column] = 0;
      for (let bin = 0; bin < this.table.binCounts[column] - 1; bin++) {
        gain += this.levelSums[member * BINS + bin];
        if (gain <= levelGains[column]) continue;
        levelGains[column] = gain;
        levelCuts[column] = 2 * bin + 1;
      }
    }
  }
}
