import type { Dataset, FeatureTable, Target } from "./learner";

type Column = Float32Array | Float64Array | Int8Array | Int32Array | Uint32Array;

export function allRows(count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

export function take<Values extends Column>(values: Values, rows: Uint32Array): Values {
  const taken = new (values.constructor as new (length: number) => Values)(rows.length);
  for (let at = 0; at < rows.length; at++) taken[at] = values[rows[at]];
  return taken;
}

export function takeTable({ features }: FeatureTable, rows: Uint32Array): FeatureTable {
  return {
    rowCount: rows.length,
    features: features.map((feature) => ({ ...feature, values: take(feature.values, rows) })),
  };
}

export function takeTarget(target: Target, rows: Uint32Array): Target {
  return target.task === "classification"
    ? { ...target, labels: take(target.labels, rows) }
    : { ...target, values: take(target.values, rows) };
}

export function takeRows({ table, target, weights }: Dataset, rows: Uint32Array): Dataset {
  return { table: takeTable(table, rows), target: takeTarget(target, rows), weights: weights && take(weights, rows) };
}

export function weightsOf({ table, weights }: Dataset): Float64Array {
  return weights ?? new Float64Array(table.rowCount).fill(1);
}
