import type { StructureModel } from "./model";
import { type Mode, modesOf } from "./solver/modes";
import { type LoadPattern, type Pushover, pushover } from "./solver/pushover";
import { irregularitiesOf } from "./storeys/weak-storeys";

/** What an engineer checks in a model before shaking it. */
export interface Description {
  modes: Mode[];
  pushover: Pushover;
  irregularities: string[];
}

export const PUSHED_ROOF_DRIFT = 0.04;
const MODE_COUNT = 4;

export function describeModel(model: StructureModel, pattern: LoadPattern, roofDrift = PUSHED_ROOF_DRIFT): Description {
  return {
    modes: modesOf(model, MODE_COUNT),
    pushover: pushover(model, pattern, roofDrift),
    irregularities: irregularitiesOf(model),
  };
}
