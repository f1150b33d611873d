import type { KeyedTable } from "./keyed-table";

/**
 * Rows, or runs of like rows, as the split search reads them. Each adds an amount to a slot: its weight to its class,
 * or its weighted response to slot 0. Gini impurity and squared error then both fall as Σ amount² / weight rises.
 */
export class Items {
  count = 0;
  /** Where each item's key is in a column. */
  readonly indexes: Int32Array;
  readonly slots: Int32Array;
  readonly amounts: Float64Array;
  /** Kept for regression only: a class's amount is its weight. */
  readonly weights: Float64Array;
  readonly rowCounts: Int32Array;

  constructor(capacity: number) {
    this.indexes = new Int32Array(capacity);
    this.slots = new Int32Array(capacity);
    this.amounts = new Float64Array(capacity);
    this.weights = new Float64Array(capacity);
    this.rowCounts = new Int32Array(capacity).fill(1);
  }
}

/** The rows of the node that is being split. */
export class NodeSample {
  readonly rows: Items;
  /** Only the classes that the node holds get a slot. */
  slotCount = 0;
  readonly labelOfSlot: Int32Array;
  readonly totals: Float64Array;
  weight = 0.5;
  /** Responses are measured from the node's first, so that a large mean costs no precision. */
  origin = 0.5;
  /** The score of a split into pure children. */
  perfectScore = 0.5;
  isPure = false;
  private readonly runs: Items;
  private readonly slotOfLabel: Int32Array;

  constructor(private readonly table: KeyedTable) {
    this.rows = new Items(table.order.length);
    this.runs = new Items(table.isGrouped.includes(1) ? table.order.length : 0);
    this.labelOfSlot = new Int32Array(table.classCount);
    this.slotOfLabel = new Int32Array(table.classCount).fill(-1);
    this.totals = new Float64Array(Math.max(1, table.classCount));
  }

  load(rows: Int32Array, start: number, end: number, weights: Float64Array): void {
    this.rows.count = end - start;
    this.runs.count = 0;
    if (this.table.classCount > 0) this.loadClasses(rows, start, weights);
    else this.loadResponses(rows, start, weights);
  }

  /** The score of leaving the node whole. */
  score(): number {
    let squares = 0;
    for (let slot = 0; slot < this.slotCount; slot++) squares += this.totals[slot] * this.totals[slot];
    return squares / this.weight;
  }

  isOneGroup(): boolean {
    const { indexes, count } = this.rows;
    return this.table.groupOfRow[indexes[0]] === this.table.groupOfRow[indexes[count - 1]];
  }

  /** One item for each group and class. Such rows are neighbours, since partitioning keeps or reverses their order. */
  grouped(): Items {
    const { runs } = this;
    if (runs.count > 0) return runs;
    const { indexes, slots, amounts, weights, count } = this.rows;
    const { groupOfRow, classCount } = this.table;
    let run = 0;
    for (let item = 0; item < count; run++) {
      const first = item;
      const group = groupOfRow[indexes[item]];
      const slot = slots[item];
      let amount = 0;
      let weight = 0;
      do {
        amount += amounts[item];
        if (classCount === 0) weight += weights[item];
        item++;
      } while (item < count && slots[item] === slot && groupOfRow[indexes[item]] === group);
      runs.indexes[run] = group;
      runs.slots[run] = slot;
      runs.amounts[run] = amount;
      runs.weights[run] = weight;
      runs.rowCounts[run] = item - first;
    }
    runs.count = run;
    return runs;
  }

  private loadClasses(rows: Int32Array, start: number, weights: Float64Array): void {
    const { indexes, slots, amounts, count } = this.rows;
    const { slotOfLabel, labelOfSlot, totals } = this;
    const { labels } = this.table;
    let slotCount = 0;
    let weight = 0;
    for (let item = 0; item < count; ) {
      const label = labels[rows[start + item]];
      if (slotOfLabel[label] < 0) {
        labelOfSlot[slotCount] = label;
        totals[slotCount] = 0;
        slotOfLabel[label] = slotCount++;
      }
      const slot = slotOfLabel[label];
      let amount = 0;
      for (; item < count; item++) {
        const row = rows[start + item];
        if (labels[row] !== label) break;
        indexes[item] = row;
        slots[item] = slot;
        amounts[item] = weights[row];
        amount += weights[row];
      }
      totals[slot] += amount;
      weight += amount;
    }
    for (let slot = 0; slot < slotCount; slot++) slotOfLabel[labelOfSlot[slot]] = -1;
    this.slotCount = slotCount;
    this.weight = weight;
    this.perfectScore = weight;
    this.isPure = slotCount === 1;
  }

  private loadResponses(rows: Int32Array, start: number, rowWeights: Float64Array): void {
    const { indexes, amounts, weights, count } = this.rows;
    const { responses } = this.table;
    const origin = responses[rows[start]];
    let total = 0;
    let weight = 0;
    let squares = 0;
    for (let item = 0; item < count; item++) {
      const row = rows[start + item];
      const response = responses[row] - origin;
      const amount = rowWeights[row] * response;
      indexes[item] = row;
      weights[item] = rowWeights[row];
      amounts[item] = amount;
      weight += rowWeights[row];
      total += amount;
      squares += amount * response;
    }
    this.slotCount = 1;
    this.totals[0] = total;
    this.weight = weight;
    this.origin = origin;
    this.perfectScore = squares;
    this.isPure = squares === 0;
  }
}
