// Turns a table into plain numbers, a block of rows at a time, for the learners that cannot take it as it is.
import type { Dataset, FeatureTable } from "../learner";
import { type Matrix, matrix } from "../linear/matrix";
import { evenSample, quantiles } from "./quantiles";
import { applyTargetMeans, fitTargetMeans, type TargetMeans } from "./target-encoding";

export interface EncodingSettings {
  /** By mean and standard deviation, by median and interquartile range, or centred only. */
  scaling: "standard" | "robust" | "none";
  /** A column with more categories than this is target-encoded, and any other is one-hot. */
  mostIndicators: number;
}

export const DEFAULT_ENCODING: EncodingSettings = { scaling: "standard", mostIndicators: 32 };

type ColumnCode = { indicators: number } | { median: number; centre: number; scale: number };

export interface Encoding {
  targetMeans: TargetMeans;
  codes: ColumnCode[];
  width: number;
}

/** A table with its encoding. The matrix that it stands for is never built whole. */
export interface Design {
  encoding: Encoding;
  table: FeatureTable;
}

/** A block of this many rows stays in the processor's cache while it is multiplied. */
const BLOCK_ROWS = 64;
/** A column with no gap needs its median only for gaps in later tables, which is not worth a full sort. */
const MEDIAN_SAMPLE = 501;

export function fitDesign(data: Dataset, { scaling, mostIndicators }: EncodingSettings, seed: number): Design {
  const { targetMeans, table } = fitTargetMeans(data, mostIndicators, seed);
  const codes = table.features.map(({ values, categories }) =>
    categories ? { indicators: categories.length } : fitNumbers(values, scaling),
  );
  return { encoding: { targetMeans, codes, width: encodedWidth(codes) }, table };
}

export function encodedWidth(codes: ColumnCode[]): number {
  return codes.reduce((total, code) => total + ("indicators" in code ? code.indicators : 1), 0);
}

export function designOf(encoding: Encoding, table: FeatureTable): Design {
  return { encoding, table: applyTargetMeans(encoding.targetMeans, table) };
}

/** Fills the first rows of `block`. A missing number becomes the median, and a missing category sets no indicator. */
export function encodeRows({ encoding, table }: Design, rows: Uint32Array, block: Matrix): Matrix {
  const { values: out, columns: width } = block;
  let column = 0;
  for (let feature = 0; feature < encoding.codes.length; feature++) {
    const code = encoding.codes[feature];
    const { values } = table.features[feature];
    if ("indicators" in code) {
      for (let at = 0, to = column; at < rows.length; at++, to += width) {
        const category = values[rows[at]];
        for (let other = 0; other < code.indicators; other++) out[to + other] = 0;
        if (category < code.indicators) out[to + category] = 1;
      }
      column += code.indicators;
    } else {
      const { median, centre } = code;
      const factor = 1 / code.scale;
      for (let at = 0, to = column; at < rows.length; at++, to += width) {
        const value = values[rows[at]];
        out[to] = ((Number.isFinite(value) ? value : median) - centre) * factor;
      }
      column++;
    }
  }
  return matrix(rows.length, width, out);
}

/** `visit` may overwrite the block. `first` is the place in `rows` at which it begins. */
export function forEachBlock(design: Design, rows: Uint32Array, visit: (block: Matrix, first: number) => void): void {
  const block = matrix(BLOCK_ROWS, design.encoding.width);
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    visit(encodeRows(design, rows.subarray(first, first + BLOCK_ROWS), block), first);
  }
}

function fitNumbers(values: Float32Array, scaling: EncodingSettings["scaling"]): ColumnCode {
  let [median] = quantiles(evenSample(values, MEDIAN_SAMPLE), [0.5]);
  let spread = spreadAbout(values, median);
  if (spread.gaps > 0 && values.length > MEDIAN_SAMPLE) {
    [median] = quantiles(values, [0.5]);
    spread = spreadAbout(values, median);
  }
  if (scaling === "robust") {
    const [lower, centre, upper] = quantiles(values, [0.25, 0.5, 0.75]);
    return { median: centre, centre, scale: upper - lower || 1 };
  }
  return { median, centre: median + spread.offset, scale: (scaling === "standard" && spread.deviation) || 1 };
}

/** The mean's offset from the median, and the standard deviation, once gaps are filled with that median. */
function spreadAbout(values: Float32Array, median: number): { offset: number; deviation: number; gaps: number } {
  let total = 0;
  let squares = 0;
  let gaps = 0;
  for (let row = 0; row < values.length; row++) {
    const difference = values[row] - median;
    if (Number.isFinite(difference)) {
      total += difference;
      squares += difference * difference;
    } else gaps++;
  }
  const offset = total / values.length;
  return { offset, deviation: Math.sqrt(Math.max(squares / values.length - offset ** 2, 0)), gaps };
}
