import type { Random } from "@/lib/numerics/random";
import { ROOT, TreeBuilder } from "../tree-builder";
import type { GrownTree } from "../tree-model";
import { type KeyedTable, MISSING_KEY } from "./keyed-table";
import { NodeSample } from "./node-sample";
import { SplitFinder } from "./split-finder";

export interface GrowthRules {
  /** 0 is no limit. */
  maxDepth: number;
  minLeafRows: number;
  minSplitRows: number;
  columnsPerSplit: number;
  /** A power of two, or 0 for random thresholds. */
  bucketCount: number;
}

/** Grows classification and regression trees (Breiman et al. 1984), one after another in the same memory. */
export class TreeGrower {
  private readonly rowCount: number;
  /** A node's rows lie in one half, and its children's at the same place in the other. */
  private readonly rows: Int32Array;
  private readonly node: NodeSample;
  private readonly finder: SplitFinder;
  private readonly builder: TreeBuilder;
  private readonly deck: Int32Array;
  /** Nodes are visited from left to right, so a column found constant is so for every node that ends by here. */
  private readonly constantUntil: Int32Array;
  /** All the pure leaves of a class are stored as one. */
  private readonly pureLeaves: Int32Array;

  constructor(
    private readonly table: KeyedTable,
    private readonly rules: GrowthRules,
  ) {
    this.rowCount = table.order.length;
    this.rows = new Int32Array(2 * this.rowCount);
    this.node = new NodeSample(table);
    this.finder = new SplitFinder(table, this.node, rules.minLeafRows, rules.bucketCount);
    this.builder = new TreeBuilder(this.rowCount, Math.max(1, table.classCount));
    this.deck = new Int32Array(table.keys.length);
    this.constantUntil = new Int32Array(table.keys.length);
    this.pureLeaves = new Int32Array(table.classCount);
  }

  /** `weights` follow the table's order. Rows of weight 0 are left out. */
  grow(weights: Float64Array, random: Random): GrownTree {
    const { rows, rowCount, node, finder, builder } = this;
    const { maxDepth, minLeafRows, minSplitRows } = this.rules;
    const fewestRows = Math.max(minSplitRows, 2 * minLeafRows);
    const gains = new Float64Array(this.deck.length);
    const pending = [ROOT, 0, 0, this.begin(weights)];
    while (pending.length > 0) {
      const end = pending.pop() as number;
      const start = pending.pop() as number;
      const depth = pending.pop() as number;
      const place = pending.pop() as number;
      const half = (depth & 1) * rowCount;
      node.load(rows, half + start, half + end, weights);
      finder.reset();
      if (!node.isPure && end - start >= fewestRows && (maxDepth === 0 || depth < maxDepth)) this.search(end, random);
      if (finder.column < 0) {
        this.addLeaf(place);
        continue;
      }
      gains[finder.column] += Math.max(0, finder.score - node.score());
      const share = finder.leftWeight / node.weight;
      const left = builder.addSplit(place, finder.column, finder.threshold(), finder.missingLeft, share);
      const middle = start + this.partition(rowCount - half + start);
      pending.push(left + 1, depth + 1, middle, end, left, depth + 1, start, middle);
    }
    return { tree: builder.finish(0), gains };
  }

  private begin(weights: Float64Array): number {
    for (let column = 0; column < this.deck.length; column++) this.deck[column] = column;
    this.constantUntil.fill(0);
    this.pureLeaves.fill(-1);
    let count = 0;
    for (let row = 0; row < this.rowCount; row++) {
      this.rows[count] = row;
      count += +(weights[row] > 0);
    }
    return count;
  }

  /** As in scikit-learn, a constant column uses up a draw, but drawing goes on until one column varies. */
  private search(end: number, random: Random): void {
    const { deck, constantUntil, finder, node } = this;
    const { isGrouped } = this.table;
    const isOneGroup = node.isOneGroup();
    let hasVaried = false;
    for (let drawn = 0; drawn < deck.length && (drawn < this.rules.columnsPerSplit || !hasVaried); drawn++) {
      const pick = drawn + ((random() * (deck.length - drawn)) | 0);
      const column = deck[pick];
      deck[pick] = deck[drawn];
      deck[drawn] = column;
      if ((isOneGroup && isGrouped[column]) || constantUntil[column] >= end) continue;
      if (finder.search(column, random)) hasVaried = true;
      else constantUntil[column] = end;
      if (finder.score >= node.perfectScore) return;
    }
  }

  /** Writes the node's rows from `target` on, those that go left first. Returns how many do. */
  private partition(target: number): number {
    const { rows } = this;
    const { indexes, count } = this.node.rows;
    const { column, cut } = this.finder;
    const { groupOfRow } = this.table;
    const keys = this.table.keys[column];
    const isGrouped = this.table.isGrouped[column] === 1;
    const missingLeft = +this.finder.missingLeft;
    let left = target;
    let right = target + count - 1;
    for (let item = 0; item < count; item++) {
      const row = indexes[item];
      const key = keys[isGrouped ? groupOfRow[row] : row];
      const goesLeft = key === MISSING_KEY ? missingLeft : +(key <= cut);
      rows[left] = row;
      rows[right] = row;
      left += goesLeft;
      right += goesLeft - 1;
    }
    return left - target;
  }

  private addLeaf(place: number): void {
    const { builder, pureLeaves } = this;
    const { labelOfSlot, slotCount, totals, weight, origin, isPure } = this.node;
    const { classCount } = this.table;
    if (classCount === 0) builder.leaves[builder.addLeaf(place)] = origin + totals[0] / weight;
    else if (isPure && pureLeaves[labelOfSlot[0]] >= 0) builder.reuseLeaf(place, pureLeaves[labelOfSlot[0]]);
    else {
      const leaf = builder.addLeaf(place);
      for (let slot = 0; slot < slotCount; slot++) {
        builder.leaves[leaf * classCount + labelOfSlot[slot]] = isPure ? 1 : totals[slot] / weight;
      }
      if (isPure) pureLeaves[labelOfSlot[0]] = leaf;
    }
  }
}
