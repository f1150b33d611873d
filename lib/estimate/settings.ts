import { MODEL_NAMES } from "@/lib/learning/model-names";
import { FUSION_DEFAULTS, type FusionSettings } from "./fusion/fusion-settings";
import type { LearnedSettings } from "./learned/learned-estimate";

export const ESTIMATE_MODELS = ["fusion", ...MODEL_NAMES] as const;

export interface EstimateSettings extends FusionSettings {
  model: (typeof ESTIMATE_MODELS)[number];
  seed: number;
  /** The publication's own choices, for its learners. */
  asPublished: boolean;
  /** What a comparison chose for this model. */
  recipe?: LearnedSettings["recipe"];
  /** By the number of their shock: codes of flagged stations that the analyst keeps. */
  restoredStations: Record<string, string[]>;
}

export const DEFAULT_SETTINGS: EstimateSettings = {
  model: "fusion",
  seed: 42,
  asPublished: false,
  restoredStations: {},
  ...FUSION_DEFAULTS,
};
