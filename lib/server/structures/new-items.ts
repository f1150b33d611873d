import { stemOf } from "@/lib/formats/bytes/byte-source";
import { readIdaRuns } from "@/lib/formats/structures/ida-table";
import { readModel } from "@/lib/formats/structures/read-model";
import { readRecords } from "@/lib/formats/structures/read-record";
import { readStrains } from "@/lib/formats/structures/read-strains";
import { readDeflection, readPushover } from "@/lib/formats/structures/read-targets";
import { readStoreySamples } from "@/lib/formats/structures/storey-table";
import { describeModel } from "@/lib/structures/description";
import type { StructureModel } from "@/lib/structures/model";
import { type GroundMotion, pgaOf, pgvOf } from "@/lib/structures/records/ground-motion";
import { spectrumOf } from "@/lib/structures/records/spectra";
import { gradeStoreys } from "@/lib/structures/storeys/damage-factor";
import type { NewItem } from "./items";
import type { FileQuery } from "./requests";

export function structureItem(model: StructureModel, warnings: string[] = []): NewItem {
  const description = describeModel(model, "triangular");
  const structure = { storeyCount: model.storeys.length, periodS: description.modes[0].periodS };
  return { kind: "structure", name: model.name, summary: { structure }, data: { model, warnings, ...description } };
}

export function recordItem(motion: GroundMotion): NewItem {
  const { name, recording, simulated, stepS, accelerationG } = motion;
  const spectrum = spectrumOf(motion).map(({ periodS, saG }) => ({ periodS, saG: Number(saG.toPrecision(3)) }));
  const record = {
    recording,
    durationS: stepS * accelerationG.length,
    pgaG: pgaOf(motion),
    pgvMPerS: pgvOf(motion),
    spectrum,
  };
  return {
    kind: "record",
    name,
    summary: { simulated, record },
    data: { ...motion, accelerationG: [...accelerationG] },
  };
}

export async function itemsOfFile(
  { holds, name, stepS, unit }: FileQuery,
  path: string,
): Promise<{ items: NewItem[]; warnings: string[] }> {
  const file = { name, path };
  const table = { name: stemOf(name), summary: {} };
  const only = (item: NewItem): { items: NewItem[]; warnings: string[] } => ({ items: [item], warnings: [] });
  switch (holds) {
    case "record": {
      const { motions, warnings } = await readRecords([file], { stepS, unit });
      return { items: motions.map(recordItem), warnings };
    }
    case "structure": {
      const { model, warnings } = await readModel(file);
      return only(structureItem(model, warnings));
    }
    case "runs":
      return only({ ...table, kind: holds, data: await readIdaRuns(file) });
    case "strains":
      return only({ ...table, kind: holds, data: gradeStoreys(await readStrains(file)) });
    case "storeys":
      return only({ ...table, kind: holds, data: await readStoreySamples(file) });
    case "displacements":
      return only({ ...table, kind: holds, data: await readDeflection(file) });
    case "pushover":
      return only({ ...table, kind: holds, data: await readPushover(file) });
  }
}
