// What each step leaves for pages to show. All of it is JSON.
import type { Positions } from "@/lib/damage/buildings";
import type { OutputColumn } from "@/lib/formats/write-table";
import type { ClassificationReport } from "@/lib/learning/evaluation/metrics";
import type { Epoch } from "@/lib/learning/learner";
import type { ScreenedBuilding } from "@/lib/screening/priority-list";
import type { Aucs } from "@/lib/screening/risk-report";
import type { RiskTraining } from "@/lib/screening/train-risk";
import type { TableModelName } from "@/lib/tables/choices";
import type { Profile } from "@/lib/tables/profile";
import type { TableScore } from "@/lib/tables/train-table";

/** The first rows of a table, as text. */
export interface Sample {
  head: string[];
  rows: string[][];
}

export interface Results {
  read: { rowCount: number; hasPositions: boolean; sample: Sample; notes: string[] };
  profile: Profile;
  compare: { classes: string[]; scores: TableScore[]; epochs: Epoch[]; notes: string[] };
  keep: { epochs: Epoch[] };
  predict: {
    rowCount: number;
    classes: string[];
    expected: number[];
    report: ClassificationReport | null;
    sample: Sample;
    isMappable: boolean;
    notes: string[];
  };
  screen: {
    count: number;
    placed: number;
    hasModel: boolean;
    /** The most urgent. */
    buildings: ScreenedBuilding[];
    notes: string[];
  };
  "train-risk": RiskTraining;
}

export type ModelFacts =
  | { kind: "table"; model: TableModelName; target: string; rowCount: number; score: TableScore }
  | { kind: "screening"; rowCount: number; aucs: Aucs; isAsPublished: boolean };

/** A step's whole answer, stored for downloads. */
export interface Output {
  columns: OutputColumn[];
  positions: Positions | null;
  /** Of a screening, for an event's inventory. */
  traits: OutputColumn[] | null;
}
