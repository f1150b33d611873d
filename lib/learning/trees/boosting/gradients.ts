import type { Objective } from "./objective";
import { CURVATURE_STEPS, GRADIENT_STEPS, pack } from "./packed-sums";

/** Keeps scales finite once the fit is perfect. */
const SMALLEST_STEP = 1e-100;

/** The loss's derivatives for one output, as whole steps. */
export class Gradients {
  /** By row. */
  readonly packed: Float64Array;
  total = 0.5;
  gradientStep = 0.5;
  curvatureStep = 0.5;
  private readonly curvatures: Float64Array;

  constructor(private readonly objective: Objective) {
    this.packed = new Float64Array(objective.rowCount);
    this.curvatures = new Float64Array(objective.rowCount);
  }

  /** For the first `count` of `rows`. */
  compute(output: number, rows: Int32Array, count: number): void {
    this.differentiate(output, rows, count);
    this.round(rows, count);
  }

  private differentiate(output: number, rows: Int32Array, count: number): void {
    const { isRegression, predictions, truth, weights, curvatureFactor, rowCount } = this.objective;
    const { packed: gradients, curvatures } = this;
    const first = output * rowCount;
    let gradientSum = 0;
    let curvatureSum = 0;
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      const prediction = predictions[first + row];
      const gradient = weights[row] * (prediction - (isRegression ? truth[row] : +(truth[row] === output)));
      const curvature = weights[row] * (isRegression ? 1 : curvatureFactor * prediction * Math.abs(1 - prediction));
      gradients[row] = gradient;
      curvatures[row] = curvature;
      gradientSum += Math.abs(gradient);
      curvatureSum += curvature;
    }
    this.gradientStep = Math.max(gradientSum / GRADIENT_STEPS, SMALLEST_STEP);
    this.curvatureStep = Math.max(curvatureSum / CURVATURE_STEPS, SMALLEST_STEP);
  }

  /** Rounds running sums and not rows, so that what one row loses the next makes up. */
  private round(rows: Int32Array, count: number): void {
    const { packed, curvatures } = this;
    const gradientScale = 1 / this.gradientStep;
    const curvatureScale = 1 / this.curvatureStep;
    let gradient = 0.5;
    let curvature = 0.5;
    let before = 0;
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      gradient += packed[row] * gradientScale;
      curvature += curvatures[row] * curvatureScale;
      const total = pack(Math.floor(gradient), Math.floor(curvature));
      packed[row] = total - before;
      before = total;
    }
    this.total = before;
  }
}
