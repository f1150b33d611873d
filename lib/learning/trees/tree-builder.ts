import type { Tree } from "./tree-model";

/** The place of the root. Every other node's place is the cell of `splits` that points to it. */
export const ROOT = -1;

/** Room for one tree at a time. */
export class TreeBuilder {
  readonly leaves: Float64Array;
  private readonly splits: Int32Array;
  private readonly thresholds: Float32Array;
  private readonly leftShares: Float32Array;
  splitCount = 0;
  private leafCount = 0;

  constructor(
    maxLeaves: number,
    private readonly width: number,
  ) {
    this.splits = new Int32Array(3 * maxLeaves);
    this.thresholds = new Float32Array(maxLeaves);
    this.leftShares = new Float32Array(maxLeaves);
    this.leaves = new Float64Array(maxLeaves * width);
  }

  /** Returns the place of the left child. The right child's is the next. */
  addSplit(place: number, column: number, threshold: number, missingLeft: boolean, leftShare: number): number {
    const split = this.splitCount++;
    if (place !== ROOT) this.splits[place] = split;
    this.splits[3 * split] = 2 * column + +missingLeft;
    this.thresholds[split] = threshold;
    this.leftShares[split] = leftShare;
    return 3 * split + 1;
  }

  /** Returns the new leaf, whose values in `leaves` are zero. */
  addLeaf(place: number): number {
    this.reuseLeaf(place, this.leafCount);
    return this.leafCount++;
  }

  reuseLeaf(place: number, leaf: number): void {
    if (place !== ROOT) this.splits[place] = ~leaf;
  }

  finish(firstOutput: number): Tree {
    const tree = {
      splits: this.splits.slice(0, 3 * this.splitCount),
      thresholds: this.thresholds.slice(0, this.splitCount),
      leftShares: this.leftShares.slice(0, this.splitCount),
      leaves: this.leaves.slice(0, this.leafCount * this.width),
      width: this.width,
      firstOutput,
    };
    this.leaves.fill(0, 0, tree.leaves.length);
    this.splitCount = 0;
    this.leafCount = 0;
    return tree;
  }
}

/** A threshold that `below` passes and `above` does not, as near halfway as single precision allows. */
export function thresholdBetween(below: number, above: number): number {
  const middle = Math.fround(below / 2 + above / 2);
  return middle < above ? middle : below;
}
