import { InputError } from "@/lib/formats/input-error";
import { sum } from "@/lib/numerics/vectors";
import {
  checkedModel,
  DEFAULT_HARDENING,
  GRAVITY_M_PER_S2,
  MODEL_DEFAULTS,
  MOST_STOREYS,
  requirePositive,
  requireWithin,
  type StructureModel,
} from "./model";
import { periodsOf } from "./solver/modes";
import { lateralForces } from "./solver/pushover";

/** The short form: what is known of a building before anyone has opened its drawings. */
export interface RegularBuilding {
  name: string;
  storeyCount: number;
  storeyHeightM: number;
  floorMassT: number;
  periodS: number;
  /** Base shear at yield over weight. */
  strengthRatio: number;
}

/** Members are never thinned in step with the shear, so the top storey keeps this share of the first one's strength. */
const LEAST_SHARE = 0.25;

/** A shear building whose stiffness and strength follow the storey shears of a triangular load. */
export function regularModel(building: RegularBuilding): StructureModel {
  const { name, storeyCount, storeyHeightM: heightM, floorMassT: massT, periodS, strengthRatio } = building;
  requireWithin("The number of storeys", storeyCount, 1, MOST_STOREYS);
  if (!Number.isInteger(storeyCount)) throw new InputError("The number of storeys must be whole.");
  requirePositive("The floor mass", massT);
  requireWithin("The period", periodS, 0.02, 20, "seconds");
  requireWithin("The strength", strengthRatio, 0.005, 5, "base shear at yield over weight");
  const plain = { heightM, massT, stiffnessKnPerM: 1, yieldShearKn: 1, hardening: DEFAULT_HARDENING };
  const uniform = checkedModel({ ...MODEL_DEFAULTS, name, storeys: Array.from({ length: storeyCount }, () => plain) });
  const forces = lateralForces(uniform, "triangular");
  const baseShearKn = strengthRatio * storeyCount * massT * GRAVITY_M_PER_S2;
  const withBase = (stiffness: number): StructureModel => ({
    ...uniform,
    storeys: forces.map((_, index) => {
      const share = LEAST_SHARE + (1 - LEAST_SHARE) * sum(forces.slice(index));
      return { ...plain, stiffnessKnPerM: stiffness * share, yieldShearKn: baseShearKn * share };
    }),
  });
  return withBase((periodsOf(withBase(1), 1)[0] / periodS) ** 2);
}
