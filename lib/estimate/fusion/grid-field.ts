import { LEVELS, type NestedGrid } from "./nested-grid";

/**
 * The exact posterior of a Gaussian field that takes one independent step in every cell of a nested grid, given
 * Gaussian observations at its points: a Kalman filter up the tree and a smoother down it (Chou, Willsky and
 * Benveniste 1994). Given its parent's value, a cell's is `kept` times that, plus a shift, plus noise of variance
 * `innovation`.
 */
export class GridField {
  readonly kept: Float64Array;
  readonly innovation: Float64Array;
  private readonly cells: Float64Array;

  /** `precisions` belong to the first points. The others are unobserved. */
  constructor(
    readonly grid: NestedGrid,
    stepVariances: ArrayLike<number>,
    precisions: Float64Array,
  ) {
    const { leaves, parents, levelStarts } = grid;
    this.kept = new Float64Array(parents.length);
    this.innovation = new Float64Array(parents.length);
    this.cells = new Float64Array(parents.length + 1);
    const { kept, innovation, cells } = this;
    for (let point = 0; point < precisions.length; point++) cells[leaves[point]] += precisions[point];
    for (let level = 0; level < LEVELS; level++) {
      const variance = stepVariances[level];
      for (let cell = levelStarts[level], end = levelStarts[level + 1]; cell < end; cell++) {
        kept[cell] = 1 / (1 + variance * cells[cell]);
        innovation[cell] = variance * kept[cell];
        cells[parents[cell]] += kept[cell] * cells[cell];
      }
    }
  }

  /**
   * Each cell's mean, where `pulls` is each observation times its precision. That is also each cell's covariance with
   * the sum of the points' values, weighted by `pulls`. The next call overwrites the result.
   */
  means(pulls: Float64Array): Float64Array {
    const { kept, innovation, cells } = this;
    const { leaves, parents } = this.grid;
    cells.fill(0);
    for (let point = 0; point < pulls.length; point++) cells[leaves[point]] += pulls[point];
    for (let cell = 0; cell < parents.length; cell++) cells[parents[cell]] += kept[cell] * cells[cell];
    cells[parents.length] = 0;
    for (let cell = parents.length - 1; cell >= 0; cell--) {
      cells[cell] = kept[cell] * cells[parents[cell]] + innovation[cell] * cells[cell];
    }
    return cells;
  }

  /** Each cell's variance. The next call, here or to `means`, overwrites the result. */
  variances(): Float64Array {
    const { kept, innovation, cells } = this;
    const { parents } = this.grid;
    cells[parents.length] = 0;
    for (let cell = parents.length - 1; cell >= 0; cell--) {
      cells[cell] = kept[cell] * kept[cell] * cells[parents[cell]] + innovation[cell];
    }
    return cells;
  }

  /** Adds `factor` times its cell's value to each point, from point `first` on. */
  addToPoints(points: Float64Array | Float32Array, factor: number, cells: Float64Array, first = 0): void {
    const { leaves } = this.grid;
    for (let at = 0; at < points.length; at++) points[at] += factor * cells[leaves[first + at]];
  }

  /** The variance of a weighted sum over each group of points, in time linear in the points of all groups. */
  sumVariances(groups: Uint32Array[], weights: Float64Array, first: number): Float64Array {
    const { kept, innovation, cells } = this;
    const { leaves, parents } = this.grid;
    const queue = new Int32Array(parents.length);
    const queued = new Uint8Array(parents.length + 1);
    queued[parents.length] = 1;
    cells.fill(0);
    return Float64Array.from(groups, (members) => {
      let end = 0;
      const add = (cell: number, weight: number): void => {
        cells[cell] += weight;
        if (!queued[cell]) queue[end++] = cell;
        queued[cell] = 1;
      };
      for (const member of members) add(leaves[first + member], weights[member]);
      let variance = 0;
      // The queue runs level by level, so a cell's weight is complete when its turn comes.
      for (let at = 0; at < end; at++) {
        const cell = queue[at];
        variance += cells[cell] * cells[cell] * innovation[cell];
        add(parents[cell], kept[cell] * cells[cell]);
        cells[cell] = 0;
        queued[cell] = 0;
      }
      return variance;
    });
  }
}
