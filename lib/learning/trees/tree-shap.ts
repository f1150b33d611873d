import type { FeatureTable, Run } from "@/lib/learning/learner";
import { gaussLegendre } from "@/lib/numerics/gauss-legendre";
import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { columnValues } from "./columns";
import { sharedTrees } from "./predict-trees";
import { rootOf, type Tree, type TreeModel } from "./tree-model";

/** In the model's scores: probabilities for forests, the softmax's inputs for boosters, or the response. */
export interface Attribution {
  /** For each output, the mean score of the training rows. */
  expected: Float64Array;
  /** By row, feature and output. With `expected`, a row's values sum to its scores. */
  values: Float64Array;
}

interface Explanation {
  model: TreeModel;
  columns: Float32Array[];
  /** The depth of each tree. */
  depths: number[];
  values: Float64Array;
}

/**
 * Path-dependent TreeSHAP (Lundberg et al. 2020), in time linear in the depth. Let z be the share of training rows
 * that pass a path's tests of one feature, o be 1 if the explained row does, and f(t) = z + (o − z)t. A leaf gives
 * that feature its value times ∫₀¹ (o − z)/f(t) × Π f(t) dt, the product being over the path's features. This is a
 * polynomial, so Gauss–Legendre points integrate it exactly, and all the leaves below a split can be summed first.
 */
class Explainer {
  private readonly passed: Uint8Array;
  private readonly shares: Float64Array;
  /** By depth and point: Π f(t) down to the node. */
  private readonly products: Float64Array;
  /** By depth, output and point: the sum over the node's leaves of value × Π f(t). */
  private readonly sums: Float64Array;
  private readonly changes: Float64Array;
  private readonly points: Float64Array;
  private readonly weights: Float64Array;
  private row = 0;

  constructor(
    private readonly input: Explanation,
    depth: number,
  ) {
    const { featureCount, base } = input.model;
    const { points, weights } = gaussLegendre(Math.ceil(Math.min(depth, featureCount) / 2));
    this.points = points;
    this.weights = weights;
    this.passed = new Uint8Array(featureCount).fill(1);
    this.shares = new Float64Array(featureCount).fill(1);
    this.products = new Float64Array((depth + 1) * points.length).fill(1);
    this.sums = new Float64Array((depth + 1) * base.length * points.length);
    this.changes = new Float64Array(points.length);
  }

  explain(tree: Tree, row: number): void {
    this.row = row;
    this.visit(tree, 0, 0);
  }

  private visit(tree: Tree, node: number, depth: number): void {
    const { points, products, sums, passed, shares } = this;
    const count = points.length;
    const size = tree.width * count;
    const test = tree.splits[3 * node];
    const { feature } = this.input.model.columns[test >> 1];
    const value = this.input.columns[test >> 1][this.row];
    const taken = (Number.isNaN(value) ? test & 1 : value <= tree.thresholds[node]) ? 0 : 1;
    const oldShare = shares[feature];
    const oldPassed = passed[feature];
    const [here, below] = [depth * size, (depth + 1) * size];
    for (let cell = here; cell < below; cell++) sums[cell] = 0;
    for (let side = 0; side < 2; side++) {
      const branchShare = side === 0 ? tree.leftShares[node] : 1 - tree.leftShares[node];
      const share = oldShare * branchShare;
      const passes = side === taken ? oldPassed : 0;
      for (let point = 0; point < count; point++) {
        const t = points[point];
        const ratio = oldPassed ? (share + (passes - share) * t) / (oldShare + (1 - oldShare) * t) : branchShare;
        products[(depth + 1) * count + point] = products[depth * count + point] * ratio;
      }
      const child = tree.splits[3 * node + 1 + side];
      if (child < 0) this.loadLeaf(tree, ~child, depth + 1);
      else {
        shares[feature] = share;
        passed[feature] = passes;
        this.visit(tree, child, depth + 1);
      }
      for (let cell = 0; cell < size; cell++) sums[here + cell] += sums[below + cell];
      // Once a row has failed a feature, (o − z)/f is −1/(1 − t) whatever z is, so further tests change nothing.
      if (oldPassed) this.credit(tree, feature, below, oldShare, passes ? share : -1);
    }
    shares[feature] = oldShare;
    passed[feature] = oldPassed;
  }

  private loadLeaf({ leaves, width }: Tree, leaf: number, depth: number): void {
    const { sums, products } = this;
    const count = this.points.length;
    for (let output = 0; output < width; output++) {
      const value = leaves[leaf * width + output];
      const first = (depth * width + output) * count;
      for (let point = 0; point < count; point++) sums[first + point] = value * products[depth * count + point];
    }
  }

  /** Credits a feature with one test's change in (o − z)/f. A `share` of −1 means that the row fails the test. */
  private credit({ width, firstOutput }: Tree, feature: number, below: number, oldShare: number, share: number): void {
    const { points, weights, changes, sums } = this;
    const { model, values } = this.input;
    const count = points.length;
    for (let point = 0; point < count; point++) {
      const t = points[point];
      const after = share < 0 ? 1 / (t - 1) : (1 - share) / (share + (1 - share) * t);
      changes[point] = weights[point] * (after - (1 - oldShare) / (oldShare + (1 - oldShare) * t));
    }
    const first = (this.row * model.featureCount + feature) * model.base.length + firstOutput;
    for (let output = 0; output < width; output++) {
      let integral = 0;
      for (let point = 0; point < count; point++) integral += changes[point] * sums[below + output * count + point];
      values[first + output] += model.scale * integral;
    }
  }
}

export const shapJob: Job<Explanation, void> = {
  worker: "tree-shap",
  prepare(input) {
    const explainers = new Map([...new Set(input.depths)].map((depth) => [depth, new Explainer(input, depth)]));
    return (row) => {
      for (const [index, tree] of input.model.trees.entries()) {
        if (input.depths[index] > 0) explainers.get(input.depths[index])?.explain(tree, row);
      }
    };
  },
};

/** Adds the tree's mean over its training rows to `sums`, and returns its depth. */
function addMean(tree: Tree, node: number, share: number, sums: Float64Array): number {
  if (node < 0) {
    for (let output = 0; output < tree.width; output++) {
      sums[tree.firstOutput + output] += share * tree.leaves[~node * tree.width + output];
    }
    return 0;
  }
  const left = addMean(tree, tree.splits[3 * node + 1], share * tree.leftShares[node], sums);
  return 1 + Math.max(left, addMean(tree, tree.splits[3 * node + 2], share * (1 - tree.leftShares[node]), sums));
}

/** Each row visits every node, so explain a sample of rows where the model is a large forest. */
export function treeShap(model: TreeModel, table: FeatureTable, run: Run): Attribution {
  if (model.medianWeights) throw new Error("TreeSHAP explains a sum of trees, and this model is their median.");
  const expected = Float64Array.from(model.base);
  const depths = model.trees.map((tree) => addMean(tree, rootOf(tree), model.scale, expected));
  const cost = model.trees.reduce((sum, tree, index) => sum + tree.splits.length * tree.width * depths[index], 0);
  const threads = threadsWorthStarting(2 * table.rowCount * cost, run.threads);
  const input: Explanation = {
    model: threads > 1 ? { ...model, trees: sharedTrees(model.trees) } : model,
    columns: columnValues(model, table).map(shared),
    depths,
    values: sharedArray(Float64Array, table.rowCount * model.featureCount * expected.length),
  };
  spread(shapJob, input, { taskCount: table.rowCount, threads, progress: run.progress });
  return { expected, values: new Float64Array(input.values) };
}
