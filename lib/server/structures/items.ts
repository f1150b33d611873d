// Everything in the Structures section is an item that never changes: a short summary, and its data as gzipped JSON.
import type { Assessment } from "@/lib/structures/assessment";
import type { Calibration } from "@/lib/structures/calibration/calibrate";
import type { Targets } from "@/lib/structures/calibration/targets";
import type { Description } from "@/lib/structures/description";
import type { FragilityStudy } from "@/lib/structures/fragility/fragility-study";
import type { IdaRun } from "@/lib/structures/fragility/ida-run";
import type { StructureModel } from "@/lib/structures/model";
import type { GroundMotion } from "@/lib/structures/records/ground-motion";
import type { SpectrumPoint } from "@/lib/structures/records/spectra";
import type { GradedStorey } from "@/lib/structures/storeys/damage-factor";
import type { StoreySample } from "@/lib/structures/storeys/storey-sample";
import type { StoreyStudy } from "@/lib/structures/storeys/storey-study";

export interface ItemData {
  structure: Description & { model: StructureModel; warnings: string[] };
  record: Omit<GroundMotion, "accelerationG"> & { accelerationG: number[] };
  runs: IdaRun[];
  strains: GradedStorey[];
  storeys: StoreySample[];
  displacements: Targets["deflection"];
  pushover: Targets["pushover"];
  response: Assessment;
  placement: Assessment & { notes: string[] };
  calibration: Calibration;
  fragility: FragilityStudy;
  classifier: StoreyStudy;
}

export type ItemKind = keyof ItemData;

export interface Summary {
  /** The structure or table that an analysis is of. It goes when that does. */
  parentId?: string;
  simulated?: boolean;
  structure?: { storeyCount: number; periodS: number };
  record?: { recording: string; durationS: number; pgaG: number; pgvMPerS: number; spectrum: SpectrumPoint[] };
  /** `state` of `stateCount` is that of the worst storey. */
  site?: { lon: number; lat: number; state: number; stateCount: number };
}

export interface ItemView extends Summary {
  id: string;
  kind: ItemKind;
  name: string;
  eventId: string | null;
  createdAt: string;
}

export type NewItem = {
  [Kind in ItemKind]: { kind: Kind; name: string; summary: Summary; data: ItemData[Kind] };
}[ItemKind];

/** What a finished job's `result` holds. */
export interface Outcome {
  itemIds: string[];
  warnings: string[];
}

/** Items share the table of artifacts with other sections. */
export const ARTIFACT_PREFIX = "structures/";
