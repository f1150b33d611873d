import { type Random, seededRandom, shuffle } from "@/lib/numerics/random";
import { rowNumbers } from "../ranks";
import { ROOT, TreeBuilder } from "../tree-builder";
import type { GrownTree } from "../tree-model";
import { BINS, type BinnedTable } from "./binned-table";
import { Gradients } from "./gradients";
import { applyLeaf, gather, partition, type Stretch, sampleRows } from "./node-rows";
import type { Objective } from "./objective";
import { curvatureOf, gradientOf } from "./packed-sums";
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
  private readonly gradients: Gradients;
  private readonly builder: TreeBuilder;
  private readonly columnCount: number;
  private readonly maxLeaves: number;
  private freeSlots: number[] = [];
  private gains = new Float64Array(0);

  constructor(
    private readonly boosting: Boosting,
    private readonly space: Workspace,
  ) {
    const { table, objective, settings, growth } = boosting;
    this.gradients = new Gradients(objective);
    this.columnCount = table.binCounts.length;
    this.maxLeaves = mostLeaves(settings, growth, table.rowCount);
    this.builder = new TreeBuilder(this.maxLeaves, 1);
  }

  /** `searchBlocks` answers the workspace's requests, on this thread or on several. */
  grow(round: number, output: number, searchBlocks: () => void): GrownTree {
    const { objective, growth } = this.boosting;
    const search = (): void => {
      if (this.space.requestCount[0] > 0) searchBlocks();
      this.space.requestCount[0] = 0;
    };
    const root = this.plant(round, output);
    const leaves = growth === "symmetric" ? this.growLevels(root, search) : this.growNodes(root, search);
    const predictions = objective.predictions.subarray(output * objective.rowCount);
    for (const leaf of leaves) this.addLeaf(leaf, predictions);
    return { tree: this.builder.finish(output), gains: this.gains };
  }

  private plant(round: number, output: number): Node {
    const { objective, settings, seed } = this.boosting;
    const { space, gradients } = this;
    const firstStream = round * (objective.base.length + 1);
    const count = sampleRows(space.rows, objective.weights, settings.rowShare, seededRandom(seed, firstStream));
    this.sampleColumns(seededRandom(seed, firstStream + 1 + output));
    gradients.compute(output, space.rows, count);
    space.penalty[0] = settings.l2 / gradients.curvatureStep;
    this.gains = new Float64Array(this.columnCount);
    this.freeSlots = [...space.totals.keys()].slice(1).reverse();
    const root = newNode(ROOT, 0, { start: 0, end: count }, { start: count, end: objective.rowCount }, gradients.total);
    this.occupy(root, 0);
    this.request(root, NO_SLOT);
    return root;
  }

  private sampleColumns(random: Random): void {
    const count = Math.ceil(this.boosting.settings.featureShare * this.columnCount);
    this.space.gains.fill(0, 0, this.columnCount);
    for (const column of shuffle(rowNumbers(this.columnCount), random).subarray(count)) {
      this.space.gains[column] = UNUSABLE;
    }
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
    let level = [root];
    for (let depth = 1; depth <= maxDepth; depth++) {
      search();
      const column = bestColumn(space.levelGains, 0, columnCount);
      if (column < 0) break;
      const cut = space.levelCuts[column];
      this.addGain(column, space.levelGains[column]);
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
    const { rows, histograms } = this.space;
    const leftTotal = this.leftTotal(node, column, foundCut);
    // Where training met no missing value, a later one follows the majority.
    const isUntaught = growth !== "symmetric" && histograms[(node.slot * this.columnCount + column) * BINS] === 0;
    const cut = foundCut | +(isUntaught && 2 * curvatureOf(leftTotal) > curvatureOf(node.total));
    const sampled = partition(table, rows, node.sampled, column, cut);
    const others = partition(table, rows, node.others, column, cut);
    const threshold = table.thresholds[column * BINS + (cut >> 1)];
    const leftShare = sizeOf(sampled[0]) / sizeOf(node.sampled);
    const place = this.builder.addSplit(node.place, column, threshold, (cut & 1) === 1, leftShare);
    const left = newNode(place, node.depth + 1, sampled[0], others[0], leftTotal);
    const right = newNode(place + 1, node.depth + 1, sampled[1], others[1], node.total - leftTotal);
    if (goesOn) {
      const [smaller, larger] = leftShare < 0.5 ? [left, right] : [right, left];
      this.occupy(smaller, this.freeSlots.pop() as number);
      this.occupy(larger, node.slot);
      this.request(smaller, node.slot);
    } else this.freeSlots.push(node.slot);
    return [left, right];
  }

  private occupy(node: Node, slot: number): void {
    const { minLeafRows, minLeafCurvature } = this.boosting.settings;
    const byRows = minLeafRows > 1 ? ((minLeafRows - 0.5) * curvatureOf(node.total)) / sizeOf(node.sampled) : 0;
    // A little is taken off, so that rounding cannot refuse a child that has exactly the least curvature.
    const byCurvature = (0.999 * minLeafCurvature) / this.gradients.curvatureStep;
    node.slot = slot;
    this.space.totals[slot] = node.total;
    this.space.floors[slot] = Math.max(1, byRows || 0, byCurvature);
  }

  private request(node: Node | null, parentSlot: number): void {
    const { requests, requestCount, packed, rows } = this.space;
    const first = 4 * requestCount[0]++;
    requests[first + 2] = node ? node.slot : NO_SLOT;
    requests[first + 3] = parentSlot;
    if (!node) return;
    requests[first] = node.sampled.start;
    requests[first + 1] = node.sampled.end;
    gather(packed, this.gradients.packed, rows, node.sampled);
  }

  private addGain(column: number, gainInSteps: number): void {
    this.gains[column] += (gainInSteps * this.gradients.gradientStep ** 2) / this.gradients.curvatureStep;
  }

  private addLeaf({ place, total, sampled, others }: Node, predictions: Float64Array): void {
    const { objective, settings } = this.boosting;
    const { gradientStep, curvatureStep } = this.gradients;
    const step = (-gradientOf(total) * gradientStep) / (Math.max(1, curvatureOf(total)) * curvatureStep + settings.l2);
    const limit = objective.isRegression ? Infinity : LARGEST_STEP;
    const value = settings.learningRate * Math.max(-limit, Math.min(limit, step));
    this.builder.leaves[this.builder.addLeaf(place)] = value;
    const [factor, addend] = objective.isRegression ? [1, value] : [Math.exp(value), 0];
    applyLeaf(predictions, this.space.rows, sampled, factor, addend);
    applyLeaf(predictions, this.space.rows, others, factor, addend);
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
