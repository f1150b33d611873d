import type { ReadOptions } from "@/lib/formats/reading";
import type { Transaction } from "../database/database";
import type { Artifact, Prisma } from "../database/generated/client";
import { found } from "../http/refusal";

/** An uploaded file. Its details are `TableDetails`. */
export const TABLE = "building-table";
/** Its details are `ModelFacts`. */
export const MODEL = "building-model";
/** A table's latest predictions or priority list, named after its step. Its details are `{tableId}`. */
export const OUTPUT = "building-output";

export interface TableDetails {
  options: ReadOptions;
  /** Copied from a simulated event. */
  simulated: boolean;
}

export async function artifactOf(
  prisma: Transaction,
  kind: typeof TABLE | typeof MODEL,
  id: string,
): Promise<Artifact & { dataId: string }> {
  const what = kind === TABLE ? "table" : "model";
  const artifact = found(await prisma.artifact.findUnique({ where: { id, kind } }), what);
  return { ...artifact, dataId: found(artifact.dataId, what) };
}

export function outputsOf(tableId: string, step?: string): Prisma.ArtifactWhereInput {
  return { kind: OUTPUT, name: step, details: { path: ["tableId"], equals: tableId } };
}
