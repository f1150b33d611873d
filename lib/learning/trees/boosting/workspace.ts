import { sharedArray } from "@/lib/threads/shared-arrays";
import { BINS, type BinnedTable } from "./binned-table";
import type { BoostingSettings, Growth } from "./settings";

/** The gain of a column that is not sampled, or cannot split a node and so none below it. Its histogram is stale. */
export const UNUSABLE = -1;
export const NO_SLOT = -1;

/**
 * Room for the trees that are being grown at once, a seat each. Any thread can search any seat's splits. Each node
 * that may yet be split holds one of its seat's slots.
 */
export interface Workspace {
  slotsPerSeat: number;
  /** By seat. A node's rows lie in one half, and its children's at the same place in the other. */
  rows: Int32Array;
  /** The packed gradient of each entry of `rows`, filled in for the nodes whose histograms are wanted. */
  packed: Float64Array;
  /**
   * From the seat's first slot on, four numbers a request: the start and end of the rows to sum, the slot to sum them in, and the slot of their
   * parent, which is left with the sibling's histograms. Either slot may be `NO_SLOT`.
   */
  requests: Int32Array;
  /** By seat, as is the L2 penalty, scaled as curvature is. */
  requestCounts: Int32Array;
  penalties: Float64Array;
  /** By slot: the node's packed sum, and the least curvature of a child. */
  totals: Float64Array;
  floors: Float64Array;
  /** By slot, column and bin. */
  histograms: Float64Array;
  /** By slot and column: the best gain, and its cut as 2 × the last bin to go left, plus 1 if missing values do. */
  gains: Float64Array;
  cuts: Int32Array;
  /** The same by seat and column, for all the nodes of a symmetric tree's level together. */
  levelGains: Float64Array;
  levelCuts: Int32Array;
}

export function mostLeaves(settings: BoostingSettings, growth: Growth, rowCount: number): number {
  return Math.min(rowCount, growth === "leafwise" ? (settings.maxLeaves as number) : 2 ** settings.maxDepth);
}

export function newWorkspace(table: BinnedTable, settings: BoostingSettings, growth: Growth, seats: number): Workspace {
  const columnCount = table.binCounts.length;
  const slotsPerSeat = growth === "depthwise" ? settings.maxDepth + 1 : mostLeaves(settings, growth, table.rowCount);
  const slotCount = seats * slotsPerSeat;
  return {
    slotsPerSeat,
    rows: sharedArray(Int32Array, seats * 2 * table.rowCount),
    packed: sharedArray(Float64Array, seats * 2 * table.rowCount),
    requests: sharedArray(Int32Array, 4 * slotCount),
    requestCounts: sharedArray(Int32Array, seats),
    penalties: sharedArray(Float64Array, seats),
    totals: sharedArray(Float64Array, slotCount),
    floors: sharedArray(Float64Array, slotCount),
    histograms: sharedArray(Float64Array, slotCount * columnCount * BINS),
    gains: sharedArray(Float64Array, slotCount * columnCount),
    cuts: sharedArray(Int32Array, slotCount * columnCount),
    levelGains: sharedArray(Float64Array, seats * columnCount),
    levelCuts: sharedArray(Int32Array, seats * columnCount),
  };
}
