// The vector approximation file of Weber, Schek and Blott (1998): a few bits say in which cell each coordinate lies.
import { sum, variance } from "@/lib/numerics/vectors";
import { sharedArray } from "@/lib/threads/shared-arrays";
import type { Points } from "./nearest-list";

const MOST_CELLS = 16;
const SAMPLE_POINTS = 1024;
export const CODES_PER_GROUP = 256;

/** The least and greatest coordinate in each cell of one axis. */
export interface AxisCells {
  axis: number;
  lows: Float32Array;
  highs: Float32Array;
}

export interface Cells {
  /** Axes whose cells together fit in one byte. The first axis of a group is the code's lowest digit. */
  groups: AxisCells[][];
  /** For each point, a byte for each group. */
  codes: Uint8Array;
  /** Of each group: the sum of its axes' variances. */
  variances: number[];
}

export function assignCells(points: Points): Cells {
  const { coordinates, width, rows } = points;
  const samples = Array.from({ length: width }, (_, axis) => sortedSample(points, axis));
  const edges = samples.map(cellEdges);
  const groups: AxisCells[][] = [];
  for (const axis of [...edges.keys()].sort((a, b) => edges[b].length - edges[a].length)) {
    const count = edges[axis].length + 1;
    const lows = new Float32Array(count).fill(Number.POSITIVE_INFINITY);
    const cells = { axis, lows, highs: lows.map((low) => -low) };
    const roomy = groups.find(
      (group) => group.reduce((codes, { lows }) => codes * lows.length, count) <= CODES_PER_GROUP,
    );
    if (roomy) roomy.push(cells);
    else groups.push([cells]);
  }

  const codes = sharedArray(Uint8Array, rows.length * groups.length);
  for (let point = 0, to = 0; point < rows.length; point++) {
    for (const group of groups) {
      let code = 0;
      for (let digit = group.length - 1; digit >= 0; digit--) {
        const { axis, lows, highs } = group[digit];
        const value = coordinates[point * width + axis];
        const cell = countBelow(edges[axis], value);
        if (value < lows[cell]) lows[cell] = value;
        if (value > highs[cell]) highs[cell] = value;
        code = code * lows.length + cell;
      }
      codes[to++] = code;
    }
  }
  return { groups, codes, variances: groups.map((group) => sum(group.map(({ axis }) => variance(samples[axis])))) };
}

function sortedSample({ coordinates, width, rows }: Points, axis: number): Float32Array {
  const count = Math.min(rows.length, SAMPLE_POINTS);
  return new Float32Array(count)
    .map((_, at) => coordinates[Math.floor((at * rows.length) / count) * width + axis])
    .sort();
}

/** The top of every cell but the last: each distinct value if there are few, and quantiles otherwise. */
function cellEdges(sample: Float32Array): Float32Array {
  const distinct = [...new Set(sample)];
  // A value too rare for the sample, such as the 1 of an indicator, still gets a cell of its own.
  if (distinct.length <= MOST_CELLS) return Float32Array.from(distinct.slice(0, Math.max(1, distinct.length - 1)));
  // Cells in the tails hold fewer points, or they would be too wide to rule anything out.
  const shares = Array.from(
    { length: MOST_CELLS - 1 },
    (_, edge) => (1 - Math.cos((Math.PI * (edge + 1)) / MOST_CELLS)) / 2,
  );
  return Float32Array.from(new Set(shares.map((share) => sample[Math.floor(share * sample.length)])));
}

function countBelow(edges: Float32Array, value: number): number {
  let count = 0;
  for (let edge = 0; edge < edges.length; edge++) count += +(edges[edge] < value);
  return count;
}
