import { basename } from "node:path";
import { readModel } from "@/lib/formats/structures/read-model";
import { readRecords } from "@/lib/formats/structures/read-record";
import { packagePath } from "@/lib/installation/package-path";
import { MODEL_DEFAULTS, type Storey, type StructureModel } from "@/lib/structures/model";
import { silent } from "@/lib/threads/progress";

export const RUN = { seed: 1, threads: 1, progress: silent };

export const fixture = (name: string) => packagePath("tests", "fixtures", "structures", name);
export const fileAt = (path: string) => ({ name: basename(path), path });
export const modelAt = async (path: string) => (await readModel(fileAt(path))).model;
export const motionAt = async (path: string) => (await readRecords([fileAt(path)])).motions[0];

export function uniformModel(
  count: number,
  storey: Partial<Storey> = {},
  options: Partial<StructureModel> = {},
): StructureModel {
  const plain = { heightM: 3, massT: 100, stiffnessKnPerM: 1e5, yieldShearKn: 1000, hardening: 0.05 };
  return { ...MODEL_DEFAULTS, name: "uniform", storeys: Array(count).fill({ ...plain, ...storey }), ...options };
}

/** The largest relative difference. It is NaN, and fails any test, if the lists differ in length. */
export function worstError(actual: number[], expected: number[]) {
  return actual.length === expected.length
    ? Math.max(...expected.map((value, at) => Math.abs(actual[at] / value - 1)))
    : Number.NaN;
}
