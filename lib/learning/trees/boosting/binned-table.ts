import { sharedArray } from "@/lib/threads/shared-arrays";
import { findBundles } from "../bundles";
import { rankColumn, renumber, rowNumbers } from "../ranks";
import { thresholdBetween } from "../tree-builder";

/** Bin 0 holds missing values. */
export const BINS = 256;
export const LANES = 4;

/** Columns whose histograms are filled by one pass over a node's rows. */
interface Block {
  columns: number[];
  /** 0 unless the block is a bundle. */
  groupCount: number;
}

export interface BinnedTable {
  rowCount: number;
  /** Column by column. */
  bins: Uint8Array;
  binCounts: Int32Array;
  /** `BINS` a column: the threshold above each bin. */
  thresholds: Float32Array;
  blocks: Block[];
  /** By block and row: the bins of up to four columns, a byte each, or else the row's group in a bundle. */
  words: Int32Array;
  /** By column and group, `mostGroups` a column: the bins of bundled columns. */
  groupBins: Uint8Array;
  mostGroups: number;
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
  thresholds[0] = NaN;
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
  for (let row = 0; row < codes.length; row++) words[row] |= (codes[row] & 255) << (8 * lane);
}

export function binnedTable(values: Float32Array[], rowCount: number): BinnedTable {
  const thresholds = sharedArray(Float32Array, values.length * BINS);
  const binned = values.map((column, index) =>
    binColumn(column, thresholds.subarray(index * BINS, (index + 1) * BINS)),
  );
  const bins = sharedArray(Uint8Array, values.length * rowCount);
  for (const [column, { codes }] of binned.entries()) bins.set(codes, column * rowCount);

  const bundles = findBundles(binned, rowCount);
  const blocks: Block[] = bundles.map(({ columns, samples }) => ({ columns, groupCount: samples.length }));
  const bundled = new Set(blocks.flatMap((block) => block.columns));
  const single = [...values.keys()].filter((column) => !bundled.has(column));
  while (single.length > 0) blocks.push({ columns: single.splice(0, LANES), groupCount: 0 });

  const mostGroups = Math.max(0, ...bundles.map((bundle) => bundle.samples.length));
  const words = sharedArray(Int32Array, blocks.length * rowCount);
  const groupBins = sharedArray(Uint8Array, values.length * mostGroups);
  for (const [block, { columns }] of blocks.entries()) {
    const bundle = bundles.at(block);
    if (bundle) words.set(bundle.groupOfRow, block * rowCount);
    for (const [lane, column] of columns.entries()) {
      const { codes } = binned[column];
      if (bundle)
        groupBins.set(
          bundle.samples.map((row) => codes[row]),
          column * mostGroups,
        );
      else fillLane(words.subarray(block * rowCount), codes, lane);
    }
    // Any changing bins will do for a spare lane. With one bin, each row's addition would wait for the last.
    for (let lane = columns.length; !bundle && lane < LANES; lane++) {
      fillLane(words.subarray(block * rowCount), rowNumbers(rowCount), lane);
    }
  }
  const binCounts = Int32Array.from(binned, (column) => column.codeCount);
  return { rowCount, bins, binCounts, thresholds, blocks, words, groupBins, mostGroups };
}
