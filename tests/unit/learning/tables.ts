import { expect } from "vitest";
import { allRows, takeRows } from "@/lib/learning/dataset";
import type { Dataset, FeatureTable, Run } from "@/lib/learning/learner";
import { seededRandom, standardNormal } from "@/lib/numerics/random";

export const run: Run = { seed: 1, threads: 1, progress: () => {} };

export function tableOf(columns: ArrayLike<number>[]): FeatureTable {
  const features = columns.map((values, at) => ({ name: `x${at}`, values: Float32Array.from(values) }));
  return { rowCount: columns[0].length, features };
}

export function classes(labels: ArrayLike<number>, classCount: number) {
  return { task: "classification" as const, labels: Int32Array.from(labels), classCount };
}

export function noise(rowCount: number, width: number, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: width }, () => Float32Array.from({ length: rowCount }, () => standardNormal(random)));
}

export function halves(data: Dataset, trainingRows: number) {
  const rows = allRows(data.table.rowCount);
  return [takeRows(data, rows.subarray(0, trainingRows)), takeRows(data, rows.subarray(trainingRows))];
}

/** The target follows a number with gaps, a column of 3 categories and one of 40. A constant and noise come along. */
export function mixedTable(task: Dataset["target"]["task"], rowCount = 900): Dataset {
  const [signal, idle] = noise(rowCount, 2);
  const random = seededRandom(2);
  const codes = (count: number) => signal.map(() => Math.floor(random() * count));
  const [soil, town] = [codes(3), codes(40)];
  const values = Float64Array.from(signal, (value, row) => 4 * value + 4 * (soil[row] % 2) + 6 * (town[row] % 2));
  const named = (count: number) => Array.from({ length: count }, (_, code) => `kind ${code}`);
  const gappy = (column: Float32Array) => column.map((value) => (random() < 0.03 ? Number.NaN : value));
  const features = [
    { name: "signal", values: gappy(signal) },
    { name: "idle", values: idle },
    { name: "constant", values: idle.map(() => 7) },
    { name: "soil", values: gappy(soil), categories: named(3) },
    { name: "town", values: gappy(town), categories: named(40) },
  ];
  // Class 1 of the four never occurs.
  const labels = values.map((value) => (value < 2 ? 0 : value < 7 ? 2 : 3));
  return { table: { rowCount, features }, target: task === "regression" ? { task, values } : classes(labels, 4) };
}

export function expectNear(actual: ArrayLike<number | null>, expected: ArrayLike<number>, tolerance: number) {
  expect(actual.length).toBe(expected.length);
  const errors = Array.from(actual, (value, at) => Math.abs((value ?? Number.NaN) - expected[at]));
  expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance);
}
