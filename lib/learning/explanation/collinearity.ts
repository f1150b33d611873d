import { cholesky, solveLower } from "@/lib/numerics/cholesky";
import { dot } from "@/lib/numerics/vectors";
import { allRows, weightsOf } from "../dataset";
import type { Dataset } from "../learner";
import { momentsOf, ridged } from "../linear/moments";
import { DEFAULT_ENCODING, fitDesign } from "../preparation/encoding";

export interface Collinearity {
  /** The numeric columns that vary. Their gaps are filled with the median. */
  names: string[];
  pearson: number[][];
  /** Variance inflation, 1 / (1 − R²) of each column on the others. One that they explain wholly gets about 10⁹. */
  vif: number[];
}

const RIDGE = 1e-9;

export function collinearity(data: Dataset): Collinearity {
  const features = data.table.features.filter(({ values, categories }) => {
    const first = values.find(Number.isFinite);
    return !categories && values.some((value) => Number.isFinite(value) && value !== first);
  });
  const table = { ...data.table, features };
  const design = fitDesign({ ...data, table }, DEFAULT_ENCODING, 0);
  const { scatter, weight } = momentsOf(design, allRows(table.rowCount), weightsOf({ table, target: data.target }));
  const width = features.length;
  const factor = cholesky(ridged(scatter, 1 / weight, RIDGE), width);
  return {
    names: features.map(({ name }) => name),
    pearson: features.map((_, row) =>
      Array.from(scatter.subarray(row * width, (row + 1) * width), (total) => total / weight),
    ),
    vif: features.map((_, column) => {
      const inverseColumn = solveLower(factor, new Float64Array(width).fill(1, column, column + 1));
      return dot(inverseColumn, inverseColumn);
    }),
  };
}
