import type { FieldModel } from "@/lib/estimate/fusion/field-model";
import { gridsOver } from "@/lib/estimate/fusion/fit-field";
import { GridField } from "@/lib/estimate/fusion/grid-field";
import { pointsAt } from "@/lib/estimate/fusion/places";
import { allRows } from "@/lib/learning/dataset";
import type { Random } from "@/lib/numerics/random";
import { addScaled } from "@/lib/numerics/vectors";

/** A weighted sum of the demand on some targets: an area's total, or what a walk would measure. */
export interface WeightedSum {
  targets: Uint32Array;
  weights: Float64Array;
}

/** The posterior covariances among a list of sums, on grids over only the targets that they use. */
export class SumCovariances {
  private readonly fields: GridField[];
  /** Where each sum's targets lie among the grids' points. */
  private readonly members: Uint32Array[] = [];
  private readonly weights: Float64Array;
  /** For each of the coefficients' errors, every sum's response. */
  private readonly responses: Float64Array[];

  constructor({ scene, fit, posterior }: FieldModel, sums: WeightedSum[], random: Random) {
    const rows = allRows(sums.reduce((count, { targets }) => count + targets.length, scene.surveyed));
    this.weights = new Float64Array(rows.length);
    let start = scene.surveyed;
    for (const { targets, weights } of sums) {
      this.members.push(rows.slice(start, start + targets.length));
      rows.set(
        targets.map((target) => scene.surveyed + target),
        start,
      );
      this.weights.set(weights, start);
      start += targets.length;
    }
    const precisions = fit.standIns.precisions.subarray(0, scene.surveyed);
    const grids = gridsOver(pointsAt(scene.points, rows), random);
    this.fields = grids.map((grid) => new GridField(grid, fit.stepVariances, precisions));
    this.responses = posterior.loadings.map((loading) =>
      Float64Array.from(sums, ({ targets, weights }) =>
        weights.reduce((total, weight, at) => total + weight * loading[targets[at]], 0),
      ),
    );
  }

  variances(): Float64Array {
    const variances = new Float64Array(this.members.length);
    for (const field of this.fields)
      addScaled(variances, 1 / this.fields.length, field.sumVariances(this.members, this.weights, 0));
    for (const response of this.responses)
      addScaled(
        variances,
        1,
        response.map((value) => value * value),
      );
    return variances;
  }

  /** Of every sum with one of them. */
  with(sum: number): Float64Array {
    const { fields, members, weights } = this;
    const pulls = new Float64Array(weights.length);
    for (const point of members[sum]) pulls[point] = weights[point];
    const ofPoints = new Float64Array(weights.length);
    for (const field of fields) field.addToPoints(ofPoints, 1 / fields.length, field.means(pulls));
    const covariances = Float64Array.from(members, (points) =>
      points.reduce((total, point) => total + weights[point] * ofPoints[point], 0),
    );
    for (const response of this.responses) addScaled(covariances, response[sum], response);
    return covariances;
  }
}
