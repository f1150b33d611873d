// A one-hot column times the first layer's weights is one row of those weights. For a column of many categories that
// row is looked up, so its cost does not grow with their number.
import { type Design, encodedWidth } from "../preparation/encoding";

/** Up to this many indicators are as quick in the matrix product. */
const MOST_DENSE_INDICATORS = 32;

export interface Inputs {
  dense: Design;
  /** The codes of each looked-up column, and the row of the lookup weights at which its categories begin. */
  sparse: { codes: Float32Array; firstRow: number }[];
  lookupRows: number;
}

export function inputsOf({ encoding, table }: Design): Inputs {
  const sparse: Inputs["sparse"] = [];
  let lookupRows = 0;
  const denseColumns = [...encoding.codes.keys()].filter((column) => {
    const code = encoding.codes[column];
    if (!("indicators" in code) || code.indicators <= MOST_DENSE_INDICATORS) return true;
    sparse.push({ codes: table.features[column].values, firstRow: lookupRows });
    lookupRows += code.indicators;
    return false;
  });
  const codes = denseColumns.map((column) => encoding.codes[column]);
  const features = denseColumns.map((column) => table.features[column]);
  // A product cannot have no columns, so there is always one, if only of zeros.
  const width = Math.max(1, encodedWidth(codes));
  return { dense: { encoding: { ...encoding, codes, width }, table: { ...table, features } }, sparse, lookupRows };
}

/** For each of `rows`, the sum of its categories' weights. */
export function lookUp({ sparse }: Inputs, weights: Float32Array, units: number, rows: Uint32Array): Float32Array {
  const sums = new Float32Array(rows.length * units);
  for (const { codes, firstRow } of sparse) {
    rows.forEach((row, at) => {
      if (!Number.isNaN(codes[row])) addRow(sums, at, weights, firstRow + codes[row], units);
    });
  }
  return sums;
}

/** The reverse: adds each row's `blame` to the gradient of its categories, and returns which those were. */
export function scatter(
  { sparse }: Inputs,
  gradient: Float32Array,
  blame: Float32Array,
  rows: Uint32Array,
): Set<number> {
  const touched = new Set<number>();
  for (const { codes, firstRow } of sparse) {
    rows.forEach((row, at) => {
      if (Number.isNaN(codes[row])) return;
      touched.add(firstRow + codes[row]);
      addRow(gradient, firstRow + codes[row], blame, at, blame.length / rows.length);
    });
  }
  return touched;
}

function addRow(target: Float32Array, targetRow: number, source: Float32Array, sourceRow: number, units: number): void {
  const to = (targetRow * units) | 0;
  const from = (sourceRow * units) | 0;
  for (let unit = 0; unit < units; unit++) target[to + unit] += source[from + unit];
}
