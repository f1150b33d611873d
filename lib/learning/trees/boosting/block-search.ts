import { BINS, type BinnedTable, LANES } from "./binned-table";
import { levelCutSearch, nodeCutSearch } from "./cut-search";
import { NO_SLOT, UNUSABLE, type Workspace } from "./workspace";

/** Returns a function that fills the histograms that a seat asks for and finds their cuts, for one block's columns. */
export function blockSearch(
  table: BinnedTable,
  space: Workspace,
  isSymmetric: boolean,
): (block: number, seat: number) => void {
  const { blocks, words, groupBins, mostGroups, binCounts, rowCount } = table;
  const { rows, packed, requests, requestCounts, histograms, gains, slotsPerSeat } = space;
  const { scan, conclude } = (isSymmetric ? levelCutSearch : nodeCutSearch)(space, binCounts);
  const laneSums = new Float64Array(LANES * BINS);
  const groupSums = new Float64Array(mostGroups);
  const usedGroups = new Int32Array(mostGroups);
  const usedSums = new Float64Array(mostGroups);

  const sumLanes = (firstWord: number, start: number, end: number): void => {
    for (let index = start; index < end; index++) {
      const word = words[(firstWord + rows[index]) | 0];
      const value = packed[index];
      laneSums[word & 255] += value;
      laneSums[256 + ((word >> 8) & 255)] += value;
      laneSums[512 + ((word >> 16) & 255)] += value;
      laneSums[768 + (word >>> 24)] += value;
    }
  };

  const sumGroups = (firstWord: number, start: number, end: number): void => {
    for (let index = start; index < end; index++) groupSums[words[(firstWord + rows[index]) | 0]] += packed[index];
  };

  /** Empties the groups' sums into a list of those in use, and returns its length. */
  const listGroups = (groupCount: number, firstWord: number, start: number, end: number): number => {
    const byRows = end - start < groupCount;
    const count = byRows ? end - start : groupCount;
    let usedCount = 0;
    for (let turn = 0; turn < count; turn++) {
      const group = byRows ? words[(firstWord + rows[start + turn]) | 0] : turn;
      usedGroups[usedCount] = group;
      usedSums[usedCount] = groupSums[group];
      usedCount += +(Math.abs(groupSums[group]) > 0);
      groupSums[group] = 0;
    }
    return usedCount;
  };

  /** Leaves a bundled column's histogram in the first lane. */
  const spreadGroups = (column: number, usedCount: number): void => {
    const first = column * mostGroups;
    for (let used = 0; used < usedCount; used++) laneSums[groupBins[(first + usedGroups[used]) | 0]] += usedSums[used];
  };

  /** Empties a lane into a node's histogram, and takes it from the parent's to leave the sibling's. */
  const store = (lane: number, own: number, parent: number, binCount: number): void => {
    const from = lane * BINS;
    const to = own * BINS;
    const rest = parent * BINS;
    for (let bin = 0; bin < binCount; bin++) {
      const sum = laneSums[(from + bin) | 0];
      laneSums[(from + bin) | 0] = 0;
      histograms[(to + bin) | 0] = sum;
      if (parent >= 0) histograms[(rest + bin) | 0] -= sum;
    }
  };

  const answer = (block: number, seat: number, request: number): void => {
    const { columns, groupCount } = blocks[block];
    const start = requests[4 * request];
    const end = requests[4 * request + 1];
    const slot = requests[4 * request + 2];
    const parentSlot = requests[4 * request + 3];
    let isSummed = false;
    let usedCount = 0;
    for (let lane = 0; lane < columns.length; lane++) {
      const column = columns[lane];
      const own = slot * binCounts.length + column;
      const parent = parentSlot === NO_SLOT ? -1 : parentSlot * binCounts.length + column;
      if (gains[parent < 0 ? own : parent] === UNUSABLE) {
        if (slot !== NO_SLOT) gains[own] = UNUSABLE;
        continue;
      }
      if (slot !== NO_SLOT) {
        if (!isSummed) {
          laneSums.fill(0);
          if (groupCount > 0) sumGroups(block * rowCount, start, end);
          else sumLanes(block * rowCount, start, end);
          usedCount = listGroups(groupCount, block * rowCount, start, end);
          isSummed = true;
        }
        spreadGroups(column, usedCount);
        store(groupCount > 0 ? 0 : lane, own, parent, binCounts[column]);
        scan(seat, slot, column);
      }
      if (parent >= 0) scan(seat, parentSlot, column);
    }
  };

  return (block, seat) => {
    for (let request = 0; request < requestCounts[seat]; request++) answer(block, seat, seat * slotsPerSeat + request);
    for (const column of blocks[block].columns) conclude(seat, column);
  };
}
