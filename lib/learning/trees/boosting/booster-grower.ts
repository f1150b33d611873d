import { type Random, seededRandom, shuffle } from "@/lib/numerics/random";
import { rowNumbers } from "../ranks";
import { ROOT, TreeBuilder } from "../tree-builder";
import type { GrownTree } from "../tree-model";
import { BINS, type BinnedTable } from "./binned-table";
import { type NodeRows, nodeRows, type Stretch } from "./node-rows";
import type { Objective } from "./objective";
import { CURVATURE_STEP, curvatureOf } from "./packed-sums";
import type { BoostingSettings, Growth } from "./settings";
import { mostLeaves, NO_SLOT, UNUSABLE, type Workspace } from "./workspace";

export interface Boosting {
  table: BinnedTable;
  objective: Objective;
  settings: BoostingSettings;
  growth: Growth;
  seed: number;
}

interface Node {
  place: number;
  depth: number;
  sampled: Stretch;
  /** Rows that teach the tree nothing, but need its prediction. */
  others: Stretch;
  total: number;
  slot: number;
  /** The best column and its gain, once searched. */
  column: number;
  gain: number;
}

/** In log odds, before the learning rate. With no penalty, Newton's step on a rare class can overshoot by thousands. */
const LARGEST_STEP = 10;

const sizeOf = ({ start, end }: Stretch): number => end - start;

/** Grows one tree after another on the loss's gradient, and moves the objective's predictions by each. */
export class BoosterGrower {
  private readonly rows: NodeRows;
  private readonly firstSlot: number;
  private readonly builder: TreeBuilder;
  private readonly columnCount: number;
  private readonly maxLeaves: number;
  private freeSlots: number[] = [];
  private gains = new Float64Array(0);

  constructor(
    private readonly boosting: Boosting,
    private readonly space: Workspace,
    private readonly seat: number,
  ) {
    const { table, objective, settings, growth } = boosting;
    this.rows = nodeRows(table, objective, space, seat);
    this.firstSlot = seat * space.slotsPerSeat;
    this.columnCount = table.binCounts.length;
    this.maxLeaves = mostLeaves(settings, growth, table.rowCount);
    this.builder = new TreeBuilder(this.maxLeaves, 1);
  }

  /** `searchBlocks` answers the workspace's requests, on this thread or on several. */
  grow(round: number, output: number, searchBlocks: () => void): GrownTree {
    const { growth } = this.boosting;
    const search = (): void => {
      if (this.space.requestCounts[this.seat] > 0) searchBlocks();
      this.space.requestCounts[this.seat] = 0;
    };
    const root = this.plant(round, output);
    const leaves = growth === "symmetric" ? this.growLevels(root, search) : this.growNodes(root, search);
    for (const leaf of leaves) this.addLeaf(leaf, output);
    return { tree: this.builder.finish(output), gains: this.gains };
  }

  private plant(round: number, output: number): Node {
    const { objective, settings, seed } = this.boosting;
    const { space, rows, firstSlot } = this;
    const firstStream = round * (objective.base.length + 1);
    const [sampled, others] = rows.sample(settings.rowShare, seededRandom(seed, firstStream));
    this.sampleColumns(seededRandom(seed, firstStream + 1 + output));
    const root = newNode(ROOT, 0, sampled, others, rows.differentiate(output));
    space.penalties[this.seat] = settings.l2 / rows.units.curvature;
    this.gains = new Float64Array(this.columnCount);
    this.freeSlots = Array.from({ length: space.slotsPerSeat - 1 }, (_, index) => firstSlot + 1 + index).reverse();
    this.occupy(root, firstSlot);
    this.request(root, NO_SLOT);
    return root;
  }

  private sampleColumns(random: Random): void {
    const count = Math.ceil(this.boosting.settings.featureShare * this.columnCount);
    const rootGains = this.space.gains.subarray(this.firstSlot * this.columnCount).fill(0, 0, this.columnCount);
    for (const column of shuffle(rowNumbers(this.columnCount), random).subarray(count)) rootGains[column] = UNUSABLE;
  }

  /** Leaf-wise growth splits the best node next. Depth-wise splits them all, and going down first needs few slots. */
  private growNodes(root: Node, search: () => void): Node[] {
    const { space, columnCount } = this;
    const leaves: Node[] = [];
    const open: Node[] = [];
    for (let fresh = [root]; ; ) {
      search();
      for (const node of fresh) {
        if (node.slot !== NO_SLOT) {
          node.column = bestColumn(space.gains, node.slot * columnCount, columnCount);
          if (node.column < 0) this.freeSlots.push(node.slot);
          else node.gain = space.gains[node.slot * columnCount + node.column];
        }
        (node.column < 0 ? leaves : open).push(node);
      }
      const leafCount = leaves.length + open.length;
      if (open.length === 0 || leafCount === this.maxLeaves) return [...leaves, ...open];
      let next = open.length - 1;
      if (this.boosting.growth === "leafwise") {
        for (let other = 0; other < open.length; other++) if (open[other].gain > open[next].gain) next = other;
      }
      const [node] = open.splice(next, 1);
      const goesOn = leafCount + 1 < this.maxLeaves && node.depth + 1 !== this.boosting.settings.maxDepth;
      this.addGain(node.column, node.gain);
      fresh = this.split(node, node.column, space.cuts[node.slot * columnCount + node.column], goesOn);
    }
  }

  /** Every node of a level takes the same split, unless that would leave it too small a child. */
  private growLevels(root: Node, search: () => void): Node[] {
    const { space, columnCount } = this;
    const { maxDepth } = this.boosting.settings;
    const firstColumn = this.seat * columnCount;
    let level = [root];
    for (let depth = 1; depth <= maxDepth; depth++) {
      search();
      const column = bestColumn(space.levelGains, firstColumn, columnCount);
      if (column < 0) break;
      const cut = space.levelCuts[firstColumn + column];
      this.addGain(column, space.levelGains[firstColumn + column]);
      level = level.flatMap((node) => {
        if (space.gains[node.slot * columnCount + column] !== UNUSABLE) {
          const left = curvatureOf(this.leftTotal(node, column, cut));
          const smaller = Math.min(left, curvatureOf(node.total) - left);
          if (smaller >= space.floors[node.slot]) return this.split(node, column, cut, depth < maxDepth);
        }
        if (depth < maxDepth) this.request(null, node.slot);
        return node;
      });
    }
    return level;
  }

  private leftTotal(node: Node, column: number, cut: number): number {
    const first = (node.slot * this.columnCount + column) * BINS;
    let total = 0;
    for (let bin = 1 - (cut & 1); bin <= cut >> 1; bin++) total += this.space.histograms[first + bin];
    return total;
  }

  private split(node: Node, column: number, foundCut: number, goesOn: boolean): Node[] {
    const { table, growth } = this.boosting;
    const { histograms } = this.space;
    const leftTotal = this.leftTotal(node, column, foundCut);
    // Where training met no missing value, a later one follows the majority.
    const isUntaught = growth !== "symmetric" && histograms[(node.slot * this.columnCount + column) * BINS] === 0;
    const cut = foundCut | +(isUntaught && 2 * curvatureOf(leftTotal) > curvatureOf(node.total));
    const sampled = this.rows.partition(node.sampled, column, cut);
    const others = this.rows.partition(node.others, column, cut);
    const threshold = table.thresholds[column * BINS + (cut >> 1)];
    const leftShare = sizeOf(sampled[0]) / sizeOf(node.sampled);
    const place = this.builder.addSplit(node.place, column, threshold, (cut & 1) === 1, leftShare);
    const left = newNode(place, node.depth + 1, sampled[0], others[0], leftTotal);
    const right = newNode(place + 1, node.depth + 1, sampled[1], others[1], node.total - leftTotal);
    if (goesOn) {
      const [smaller, larger] = leftShare < 0.5 ? [left, right] : [right, left];
      this.occupy(smaller, this.freeSlots.pop() as number);
      this.occupy(larger, node.slot);
      this.rows.gather(smaller.sampled);
      this.request(smaller, node.slot);
    } else this.freeSlots.push(node.slot);
    return [left, right];
  }

  private occupy(node: Node, slot: number): void {
    const { minLeafRows, minLeafCurvature } = this.boosting.settings;
    const byRows = minLeafRows > 1 ? ((minLeafRows - 0.5) * curvatureOf(node.total)) / sizeOf(node.sampled) : 0;
    // A little is taken off, so that rounding cannot refuse a child that has exactly the least curvature.
    const byCurvature = (0.999 * minLeafCurvature) / this.rows.units.curvature;
    node.slot = slot;
    this.space.totals[slot] = node.total;
    this.space.floors[slot] = Math.max(CURVATURE_STEP, byRows || 0, byCurvature);
  }

  private request(node: Node | null, parentSlot: number): void {
    const { requests, requestCounts } = this.space;
    const first = 4 * (this.firstSlot + requestCounts[this.seat]++);
    requests[first + 2] = node ? node.slot : NO_SLOT;
    requests[first + 3] = parentSlot;
    if (!node) return;
    requests[first] = node.sampled.start;
    requests[first + 1] = node.sampled.end;
  }

  private addGain(column: number, scaledGain: number): void {
    this.gains[column] += (scaledGain * this.rows.units.gradient ** 2) / this.rows.units.curvature;
  }

  private addLeaf({ place, total, sampled, others }: Node, output: number): void {
    const { objective, settings } = this.boosting;
    const { gradient, curvature } = this.rows.units;
    const step =
      (-Math.floor(total) * gradient) / (Math.max(CURVATURE_STEP, curvatureOf(total)) * curvature + settings.l2);
    const limit = objective.isRegression ? Infinity : LARGEST_STEP;
    const value = settings.learningRate * Math.max(-limit, Math.min(limit, step));
    this.builder.leaves[this.builder.addLeaf(place)] = value;
    this.rows.applyLeaf(output, sampled, value);
    this.rows.applyLeaf(output, others, value);
  }
}

function newNode(place: number, depth: number, sampled: Stretch, others: Stretch, total: number): Node {
  return { place, depth, sampled, others, total, slot: NO_SLOT, column: -1, gain: 0 };
}

/** -1 if none gains. */
function bestColumn(gains: Float64Array, first: number, columnCount: number): number {
  let best = -1;
  for (let column = 0; column < columnCount; column++) {
    if (gains[first + column] > (best < 0 ? 0 : gains[first + best])) best = column;
  }
  return best;
}
