import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { faultOfFile } from "@/lib/formats/bytes/byte-source";
import { InputError } from "@/lib/formats/input-error";
import { packRecord, unpackRecord } from "@/lib/formats/stored-record";
import { writeWhole } from "@/lib/formats/write-table";
import type { RiskModel } from "@/lib/screening/train-risk";
import type { TableModel } from "@/lib/tables/train-table";

type AnyModel = TableModel | RiskModel;

const MAKERS = { table: "table train", screening: "screen train" };
const DIGEST_BYTES = 32;

const digestOf = (bytes: Uint8Array): Buffer => createHash("sha256").update(bytes).digest();

/** The record, then its SHA-256: a damaged model would otherwise give wrong answers without a word. */
export function writeModel(path: string, model: AnyModel): Promise<void> {
  const record = packRecord(model);
  return writeWhole(path, [record, digestOf(record)]);
}

export async function readModel<Kind extends AnyModel["kind"]>(
  path: string,
  kind: Kind,
): Promise<Extract<AnyModel, { kind: Kind }>> {
  try {
    const bytes = await readFile(path);
    const record = bytes.subarray(0, -DIGEST_BYTES);
    if (!digestOf(record).equals(bytes.subarray(-DIGEST_BYTES))) {
      throw new InputError(`It is not a model made by "${MAKERS[kind]}", or it is damaged.`);
    }
    const model = unpackRecord<AnyModel>(record);
    if (model.kind !== kind)
      throw new InputError(`It was made by "${MAKERS[model.kind]}", and this needs a model from "${MAKERS[kind]}".`);
    return model as Extract<AnyModel, { kind: Kind }>;
  } catch (error) {
    throw faultOfFile(path, error);
  }
}
