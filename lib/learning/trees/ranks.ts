/** Code 0 is a missing value, and code c is `distinct[c - 1]`. */
export interface RankedColumn {
  codes: Int32Array;
  codeCount: number;
  /** Ascending. */
  distinct: Float32Array;
}

const HASH_BITS = 12;
const MOST_HASHED_VALUES = 1024;
const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Turns a float's bits into an integer that sorts as the float does, and back again. */
export function orderedBits(bits: number): number {
  return bits ^ ((bits >> 31) & 0x7fffffff);
}

/** One pass, for a column of few values. Null if it has many. */
function rankByHashing(values: Float32Array, bits: Int32Array): RankedColumn | null {
  const entries = new Int32Array(2 ** HASH_BITS);
  const met = new Float32Array(MOST_HASHED_VALUES + 1);
  const codes = new Int32Array(values.length);
  let metCount = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    // The shift drops the sign, so that both zeros meet.
    let cell = Math.imul(bits[row] << 1, 0x9e3779b1) >>> (32 - HASH_BITS);
    while (entries[cell] !== 0 && met[entries[cell]] !== value) cell = (cell + 1) & (entries.length - 1);
    if (entries[cell] === 0) {
      if (metCount === MOST_HASHED_VALUES) return null;
      entries[cell] = ++metCount;
      met[metCount] = value;
    }
    codes[row] = entries[cell];
  }
  const distinct = met.slice(1, metCount + 1).sort();
  const codeOfValue = new Map(Array.from(distinct, (value, index) => [value, index + 1]));
  const codeOfEntry = new Int32Array(metCount + 1).map((_, entry) => entry && (codeOfValue.get(met[entry]) as number));
  renumber(codes, codeOfEntry);
  return { codes, codeCount: metCount + 1, distinct };
}

export function renumber(codes: Int32Array, newCodes: Int32Array): void {
  for (let row = 0; row < codes.length; row++) codes[row] = newCodes[codes[row]];
}

/** A stable counting sort of `rows` by their `digits`, which run from 0 to `digitCount - 1`. */
export function sortRows(rows: Int32Array, digits: Int32Array, digitCount: number): Int32Array {
  const starts = new Int32Array(digitCount + 1);
  for (let index = 0; index < rows.length; index++) starts[digits[rows[index]] + 1]++;
  for (let digit = 1; digit < digitCount; digit++) starts[digit] += starts[digit - 1];
  const sorted = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) sorted[starts[digits[rows[index]]]++] = rows[index];
  return sorted;
}

function fillDigits(digits: Int32Array, bits: Int32Array, shift: number): void {
  for (let row = 0; row < bits.length; row++) {
    digits[row] = ((orderedBits(bits[row]) ^ (1 << 31)) >>> shift) & DIGIT_MASK;
  }
}

function rankBySorting(values: Float32Array, bits: Int32Array): RankedColumn {
  const codes = new Int32Array(values.length);
  let rows = rowNumbers(values.length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    fillDigits(codes, bits, shift);
    rows = sortRows(rows, codes, DIGIT_MASK + 1);
  }
  const distinct = new Float32Array(values.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const value = values[rows[index]];
    const isMissing = Number.isNaN(value);
    if (!isMissing && (count === 0 || value !== distinct[count - 1])) distinct[count++] = value;
    codes[rows[index]] = isMissing ? 0 : count;
  }
  return { codes, codeCount: count + 1, distinct: distinct.slice(0, count) };
}

export function rowNumbers(rowCount: number): Int32Array {
  const rows = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) rows[row] = row;
  return rows;
}

export function rowsWithWeight(weights: Float64Array): Int32Array {
  const rows = new Int32Array(weights.length);
  let count = 0;
  for (let row = 0; row < weights.length; row++) if (weights[row] > 0) rows[count++] = row;
  return rows.subarray(0, count);
}

export function rankColumn(values: Float32Array): RankedColumn {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  return rankByHashing(values, bits) ?? rankBySorting(values, bits);
}
