import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { findBundles } from "../bundles";
import { rankColumn, renumber } from "../ranks";
import { thresholdBetween } from "../tree-builder";

/** Bin 0 holds missing values. */
export const BINS = 256;
export const LANES = 4;

/** Columns whose histograms are filled by one pass over a node's rows. */
export interface Block {
  columns: number[];
  /** For each row: the bins of up to four columns, a byte each, or else the row's group in a bundle. */
  words: Int32Array;
  /** 0 unless the block is a bundle. */
  groupCount: number;
  /** A bundle's bins, column by column, for each group. */
  groupBins: Uint8Array;
}

export interface BinnedTable {
  rowCount: number;
  /** Column by column. */
  bins: Uint8Array;
  binCounts: Int32Array;
  /** `BINS` a column: the threshold above each bin. */
  thresholds: Float32Array;
  blocks: Block[];
}

function rowsPerCode(codes: Int32Array, codeCount: number): Int32Array {
  const counts = new Int32Array(codeCount);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** Bins of about equal rows, never parting equal values. Where the bins suffice, each value has its own. */
function binColumn(values: Float32Array, thresholds: Float32Array): { codes: Int32Array; codeCount: number } {
  const { codes, codeCount, distinct } = rankColumn(values);
  thresholds.fill(Infinity);
  // No value passes this one, so a cut above bin 0 parts missing values from all others.
  thresholds[0] = -Infinity;
  const counts = rowsPerCode(codes, codeCount);
  const binOfCode = new Int32Array(codeCount);
  let rowsLeft = codes.length - counts[0];
  let rowsInBin = 0;
  let bin = 1;
  for (let code = 1; code < codeCount; code++) {
    binOfCode[code] = bin;
    rowsInBin += counts[code];
    const binsAfter = BINS - 1 - bin;
    const codesAfter = codeCount - 1 - code;
    if (binsAfter === 0 || codesAfter === 0) continue;
    if (codesAfter <= binsAfter || Math.max(rowsInBin, counts[code + 1]) * (binsAfter + 1) >= rowsLeft) {
      thresholds[bin++] = thresholdBetween(distinct[code - 1], distinct[code]);
      rowsLeft -= rowsInBin;
      rowsInBin = 0;
    }
  }
  if (codeCount > BINS) renumber(codes, binOfCode);
  return { codes, codeCount: bin + 1 };
}

function fillLane(words: Int32Array, codes: Int32Array, lane: number): void {
  for (let row = 0; row < words.length; row++) words[row] |= codes[row] << (8 * lane);
}

export function binnedTable(values: Float32Array[], rowCount: number): BinnedTable {
  const thresholds = sharedArray(Float32Array, values.length * BINS);
  const binned = values.map((column, index) =>
    binColumn(column, thresholds.subarray(index * BINS, (index + 1) * BINS)),
  );
  const bins = sharedArray(Uint8Array, values.length * rowCount);
  for (const [column, { codes }] of binned.entries()) bins.set(codes, column * rowCount);

  const blocks = findBundles(binned, rowCount).map(({ columns, groupOfRow, samples }): Block => {
    const groupBins = sharedArray(Uint8Array, columns.length * samples.length);
    for (const [member, column] of columns.entries()) {
      const { codes } = binned[column];
      groupBins.set(
        samples.map((row) => codes[row]),
        member * samples.length,
      );
    }
    return { columns, words: shared(groupOfRow), groupCount: samples.length, groupBins };
  });
  const bundled = new Set(blocks.flatMap((block) => block.columns));
  const single = [...values.keys()].filter((column) => !bundled.has(column));
  for (let first = 0; first < single.length; first += LANES) {
    const columns = single.slice(first, first + LANES);
    const words = sharedArray(Int32Array, rowCount);
    for (const [lane, column] of columns.entries()) fillLane(words, binned[column].codes, lane);
    blocks.push({ columns, words, groupCount: 0, groupBins: new Uint8Array(0) });
  }
  return { rowCount, bins, binCounts: Int32Array.from(binned, (column) => column.codeCount), thresholds, blocks };
}
