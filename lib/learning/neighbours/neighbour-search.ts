import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import type { Run } from "../learner";
import { cellScan, QUERIES_PER_SCAN } from "./cell-scan";
import { assignCells, type Cells } from "./cells";
import { inLeafOrder, type KdTree, treeSearch } from "./kd-tree";
import { NearestList } from "./nearest-list";

const QUERIES_PER_TASK = 8 * QUERIES_PER_SCAN;
const PROBES = 16;
/** Measuring one point in the tree costs about as much as scanning this many. */
const SCANNED_PER_MEASURED = 32;
/** Points measured in the tree for a scan's first guess. Preparing a scan for one query costs about the same. */
const FIRST_GUESS_POINTS = 200;

interface Search {
  tree: KdTree;
  /** Null where the tree alone is faster. */
  cells: Cells | null;
  queries: Float32Array;
  order: Uint32Array;
  count: number;
  found: Uint32Array;
}

export const neighbourJob: Job<Search, void> = {
  worker: "neighbours",
  prepare({ tree, cells, queries, order, count, found }) {
    const searchTree = treeSearch(tree);
    const scan = cells && cellScan(cells);
    const lists = Array.from({ length: QUERIES_PER_SCAN }, () => new NearestList(tree, count));
    const budget = scan ? FIRST_GUESS_POINTS + count : Number.POSITIVE_INFINITY;
    return (task) => {
      const end = Math.min((task + 1) * QUERIES_PER_TASK, order.length);
      for (let first = task * QUERIES_PER_TASK; first < end; first += QUERIES_PER_SCAN) {
        const batch = lists.slice(0, end - first);
        const unfinished = batch.filter((list, at) => {
          list.aimAt(queries, order[first + at]);
          return !searchTree(list, budget);
        });
        if (unfinished.length > 0) scan?.(unfinished);
        for (const [at, { rows }] of batch.entries()) found.set(rows, order[first + at] * count);
      }
    };
  },
};

/** The rows of the `count` nearest points of each query, nearest first. Both ways of searching are exact. */
export function nearestRows(tree: KdTree, queries: Float32Array, count: number, run: Run): Uint32Array {
  const queryCount = queries.length / tree.width;
  const scanCost = 2 * FIRST_GUESS_POINTS + tree.rows.length / SCANNED_PER_MEASURED;
  const isScanned = queryCount > QUERIES_PER_SCAN && outlastsBudget(tree, queries, count, scanCost);
  const search: Search = {
    tree: { ...tree, coordinates: shared(tree.coordinates) },
    cells: isScanned ? assignCells(tree) : null,
    queries: shared(queries),
    order: inLeafOrder(tree, queries),
    count,
    found: sharedArray(Uint32Array, queryCount * count),
  };
  const operations = queryCount * tree.width * (isScanned ? scanCost : FIRST_GUESS_POINTS);
  spread(neighbourJob, search, {
    taskCount: Math.ceil(queryCount / QUERIES_PER_TASK),
    threads: threadsWorthStarting(operations, run.threads),
    progress: run.progress,
  });
  return search.found;
}

/** Whether a good part of the queries would measure more points than this in the tree. */
function outlastsBudget(tree: KdTree, queries: Float32Array, count: number, budget: number): boolean {
  const searchTree = treeSearch(tree);
  const list = new NearestList(tree, count);
  let unfinished = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    list.aimAt(queries, Math.floor((probe * queries.length) / tree.width / PROBES));
    if (!searchTree(list, budget)) unfinished++;
  }
  return unfinished > PROBES / 3;
}
