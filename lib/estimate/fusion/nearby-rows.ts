import type { Run } from "@/lib/learning/learner";
import { buildTree, type KdTree } from "@/lib/learning/neighbours/kd-tree";
import { nearestRows } from "@/lib/learning/neighbours/neighbour-search";
import { silent } from "@/lib/threads/progress";
import type { Points } from "./nested-grid";

const ALONE: Run = { seed: 0, threads: 1, progress: silent };

/** A search among some of the points, for up to `most` neighbours. */
export class NearbyRows {
  private readonly tree: KdTree;

  constructor(
    private readonly points: Points,
    among: Uint32Array,
    most: number,
  ) {
    this.tree = buildTree(this.coordinatesOf(among), 2, most);
  }

  /** For each row, `count` indexes into `among`, nearest first. */
  nearest(rows: Uint32Array, count: number, run = ALONE): Uint32Array {
    return nearestRows(this.tree, this.coordinatesOf(rows), count, run);
  }

  private coordinatesOf(rows: Uint32Array): Float32Array {
    const coordinates = new Float32Array(2 * rows.length);
    for (let at = 0; at < rows.length; at++) {
      coordinates[2 * at] = this.points.eastKm[rows[at]];
      coordinates[2 * at + 1] = this.points.northKm[rows[at]];
    }
    return coordinates;
  }
}
