import { DEFAULT_FRAGILITY, type Fragility } from "./fragility";

export interface FusionSettings {
  fragility: Fragility;
}

export const FUSION_DEFAULTS: FusionSettings = { fragility: DEFAULT_FRAGILITY };
