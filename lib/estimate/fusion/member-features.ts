import { take } from "@/lib/learning/dataset";
import type { Feature, FeatureTable, Run } from "@/lib/learning/learner";
import type { FieldModel } from "./field-model";
import { gradeScale } from "./grade-scale";
import { GradeTable } from "./grade-table";
import { NearbyRows } from "./nearby-rows";
import { kmBetween } from "./places";

/** Grade shares are taken among this many nearest inspected buildings. */
const RINGS = [1, 3, 8, 24];
const NEIGHBOURS = RINGS[RINGS.length - 1];

/** What the members see of some rows of the scene. */
export interface MemberInput {
  table: FeatureTable;
  /** The field model's probabilities of the members' grades, row by row. */
  field: Float64Array;
  nearestKm: Float32Array;
}

/** Describes any row as if it had not been inspected, so that the lessons look like the targets. */
export class MemberFeatures {
  private readonly search: NearbyRows;
  private readonly tables: GradeTable[];
  /** The class of each of `known`. */
  private readonly classes: Uint8Array;

  /** `known` are the inspected rows, each with one of `grades`, which are the members' classes. */
  constructor(
    private readonly model: FieldModel,
    private readonly known: Uint32Array,
    private readonly grades: number[],
  ) {
    const { scene, fit } = model;
    const allowed = scene.targetGrades.map((_, grade) => Number(grades.includes(grade)));
    this.search = new NearbyRows(scene.points, known, NEIGHBOURS + 1);
    this.tables = scene.curves.map((curve) => new GradeTable(gradeScale(curve, fit.stretches), allowed));
    this.classes = new Uint8Array(known.map((row) => grades.indexOf(scene.grades[row])));
  }

  /** Those of `rows` that have an inspected building no further than `km`. */
  within(rows: Uint32Array, km: number, run: Run): Uint32Array {
    const nearest = this.search.nearest(rows, 1, run);
    return rows.filter((row, at) => kmBetween(this.model.scene.points, row, this.known[nearest[at]]) <= km);
  }

  of(rows: Uint32Array, run: Run): MemberInput {
    const { scene, posterior } = this.model;
    const { grades } = this;
    const [means, spreads] = [new Float32Array(rows.length), new Float32Array(rows.length)];
    const field = new Float64Array(rows.length * grades.length);
    rows.forEach((row, at) => {
      const [source, index] = row < scene.surveyed ? [posterior.leftOut, row] : [posterior, row - scene.surveyed];
      means[at] = source.means[index];
      spreads[at] = source.spreads[index];
      for (let label = 0; label < grades.length; label++) {
        const chance = this.tables[scene.curveOfRow[row]].chance(means[at], spreads[at], grades[label], grades[label]);
        field[at * grades.length + label] = Math.max(chance, 1e-9);
      }
    });
    const { features, nearestKm } = this.neighbourFeatures(rows, run);
    const { eastKm, northKm } = scene.points;
    features.push(
      { name: "demand", values: means },
      { name: "spread", values: spreads },
      {
        name: "curve",
        values: new Float32Array(take(scene.curveOfRow, rows)),
        categories: scene.curves.map(({ name }) => name),
      },
      { name: "east", values: new Float32Array(take(eastKm, rows)) },
      { name: "north", values: new Float32Array(take(northKm, rows)) },
      ...scene.covariates
        .filter(({ part }) => part === "shaking" || part === "traits")
        .map(({ name, values }) => ({ name, values: take(values, rows) })),
    );
    return { table: { rowCount: rows.length, features }, field, nearestKm };
  }

  private neighbourFeatures(rows: Uint32Array, run: Run): { features: Feature[]; nearestKm: Float32Array } {
    const { known, classes, grades } = this;
    const { points } = this.model.scene;
    const found = this.search.nearest(rows, NEIGHBOURS + 1, run);
    const column = (): Float32Array => new Float32Array(rows.length);
    const shares = RINGS.map(() => grades.map(column));
    const lnKm = RINGS.map(column);
    const nearestKm = column();
    const counts = new Float64Array(grades.length);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      counts.fill(0);
      for (let next = at * (NEIGHBOURS + 1), seen = 0, ring = 0; ring < RINGS.length; next++) {
        const other = known[found[next]];
        if (other === row) continue;
        counts[classes[found[next]]]++;
        if (++seen < RINGS[ring]) continue;
        const km = kmBetween(points, row, other);
        if (ring === 0) nearestKm[at] = km;
        for (let label = 0; label < counts.length; label++) shares[ring][label][at] = counts[label] / seen;
        lnKm[ring++][at] = Math.log(km + 0.001);
      }
    }
    const features = RINGS.flatMap((size, ring) => [
      { name: `distance to neighbour ${size}`, values: lnKm[ring] },
      ...grades.map((grade, label) => ({ name: `grade ${grade} among ${size}`, values: shares[ring][label] })),
    ]);
    return { features, nearestKm };
  }
}
