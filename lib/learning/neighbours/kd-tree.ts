// A k-d tree split at means, and searched with the incremental distances of Arya and Mount (1993).
import { sharedArray } from "@/lib/threads/shared-arrays";
import { allRows } from "../dataset";
import type { NearestList, Points } from "./nearest-list";

const LEAF_POINTS = 12;
const SAMPLE_POINTS = 12;
const LEAF = -1;
/** Incremental distances round differently from direct ones, and must never rule out a tie. */
const SLACK = 1 - 1e-9;

export interface KdTree extends Points {
  /** Three for each node: its axis and the node of its high side, which the low side precedes; or LEAF, start, end. */
  nodes: Int32Array;
  /** Two for each node: the highest coordinate of its low side, and the lowest of its high side. */
  gaps: Float32Array;
}

interface Cut {
  axis: number;
  value: number;
}

/** Of identical points, only the first `neighbourCount` can ever be chosen, so the search skips the rest. */
export function buildTree(unordered: Float32Array, width: number, neighbourCount: number): KdTree {
  const rows = allRows(unordered.length / width);
  const nodes: number[] = [];
  const gaps: number[] = [];
  const chooseCut = cutChooser(unordered, width, rows);
  const partition = partitioner(unordered, width);

  const grow = (start: number, end: number): void => {
    const node = nodes.length / 3;
    const isSmall = end - start <= LEAF_POINTS;
    const cut = isSmall ? null : (chooseCut(start, end, SAMPLE_POINTS) ?? chooseCut(start, end, end - start));
    if (!cut) {
      nodes.push(LEAF, start, isSmall ? end : Math.min(end, start + neighbourCount));
      gaps.push(0, 0);
      return;
    }
    nodes.push(cut.axis, 0, 0);
    const middle = start + partition(rows.subarray(start, end), cut, gaps);
    grow(start, middle);
    nodes[3 * node + 1] = nodes.length / 3;
    grow(middle, end);
  };
  grow(0, rows.length);

  const coordinates = sharedArray(Float32Array, unordered.length);
  for (let at = 0, to = 0; at < rows.length; at++) {
    for (let from = rows[at] * width, axis = 0; axis < width; axis++) coordinates[to++] = unordered[from + axis];
  }
  return { coordinates, width, rows, nodes: Int32Array.from(nodes), gaps: Float32Array.from(gaps) };
}

/** Moves the rows up to the cut to the front, adds the gap to `gaps`, and counts them. Both sides keep their order. */
function partitioner(
  coordinates: Float32Array,
  width: number,
): (rows: Uint32Array, cut: Cut, gaps: number[]) => number {
  const values = new Float32Array(coordinates.length / width);
  const highRows = new Uint32Array(values.length);
  // A loop that does nothing but fetch lets the processor wait for many rows of memory at once.
  const fetch = (rows: Uint32Array, axis: number): void => {
    for (let at = 0; at < rows.length; at++) values[at] = coordinates[rows[at] * width + axis];
  };
  const gap = new Float32Array(2);
  const divide = (rows: Uint32Array, limit: number): number => {
    let lowCount = 0;
    for (let at = 0; at < rows.length; at++) {
      if (values[at] <= limit) {
        rows[lowCount++] = rows[at];
        if (values[at] > gap[0]) gap[0] = values[at];
      } else {
        highRows[at - lowCount] = rows[at];
        if (values[at] < gap[1]) gap[1] = values[at];
      }
    }
    return lowCount;
  };
  return (rows, { axis, value }, gaps) => {
    gap[0] = Number.NEGATIVE_INFINITY;
    gap[1] = Number.POSITIVE_INFINITY;
    fetch(rows, axis);
    const lowCount = divide(rows, value);
    rows.set(highRows.subarray(0, rows.length - lowCount), lowCount);
    gaps.push(gap[0], gap[1]);
    return lowCount;
  };
}

/** Cuts the axis along which a sample of the points varies most, at their mean. Null if they are all alike. */
function cutChooser(
  coordinates: Float32Array,
  width: number,
  rows: Uint32Array,
): (start: number, end: number, sampleSize: number) => Cut | null {
  const totals = new Float64Array(width);
  const squares = new Float64Array(width);
  return (start, end, sampleSize) => {
    const origin = rows[start] * width;
    totals.fill(0);
    squares.fill(0);
    for (let taken = 1; taken < sampleSize; taken++) {
      const first = rows[start + Math.floor((taken * (end - start)) / sampleSize)] * width;
      for (let axis = 0; axis < width; axis++) {
        const offset = coordinates[first + axis] - coordinates[origin + axis];
        totals[axis] += offset;
        squares[axis] += offset * offset;
      }
    }
    let widest = 0;
    for (let axis = 0; axis < width; axis++) {
      squares[axis] -= totals[axis] ** 2 / sampleSize;
      if (squares[axis] > squares[widest]) widest = axis;
    }
    if (!(squares[widest] > 0)) return null;
    return { axis: widest, value: coordinates[origin + widest] + totals[widest] / sampleSize };
  };
}

/** The queries in the order of the leaves that they fall in, which puts neighbours together. */
export function inLeafOrder({ nodes, gaps, width }: KdTree, queries: Float32Array): Uint32Array {
  const leafOf = (query: number): number => {
    let node = 0;
    while (nodes[3 * node] !== LEAF) {
      node = queries[query * width + nodes[3 * node]] <= gaps[2 * node] ? node + 1 : nodes[3 * node + 1];
    }
    return node;
  };
  const order = allRows(queries.length / width);
  const leaves = order.map(leafOf);
  return order.sort((a, b) => leaves[a] - leaves[b]);
}

/** Returns a search, which fills a list and tells whether it finished before it had measured `budget` points. */
export function treeSearch({ nodes, gaps, width }: KdTree): (list: NearestList, budget: number) => boolean {
  const offsets = new Float64Array(width);
  let remaining = 0;

  const visit = (list: NearestList, node: number, bound: number): void => {
    const axis = nodes[3 * node];
    if (axis === LEAF) {
      const end = nodes[3 * node + 2];
      for (let point = nodes[3 * node + 1]; point < end; point++) list.offer(point);
      remaining -= end - nodes[3 * node + 1];
      return;
    }
    const pastLow = list.query[axis] - gaps[2 * node];
    const beforeHigh = gaps[2 * node + 1] - list.query[axis];
    const isLowNearer = pastLow < beforeHigh;
    visit(list, isLowNearer ? node + 1 : nodes[3 * node + 1], bound);

    const previous = offsets[axis];
    const offset = isLowNearer ? beforeHigh * beforeHigh : pastLow * pastLow;
    const farBound = bound + (offset - previous);
    if (remaining <= 0 || farBound * SLACK > list.reach) return;
    offsets[axis] = offset;
    visit(list, isLowNearer ? nodes[3 * node + 1] : node + 1, farBound);
    offsets[axis] = previous;
  };

  return (list, budget) => {
    remaining = Math.ceil(Math.min(budget, 2 ** 30 - 1));
    visit(list, 0, 0);
    return remaining > 0;
  };
}
