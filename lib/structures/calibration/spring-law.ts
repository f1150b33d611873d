import { type StructureModel, totalHeightM } from "../model";
import { deflectedFloors, type LoadPattern, lateralForces } from "../solver/pushover";

/** The published law: S₁ iᵃ up to the top of the podium p, and S₁ pᵃ (i / p)ᵇ above it. */
export interface SpringLaw {
  first: number;
  podiumExponent: number;
  towerExponent: number;
}

export interface Design {
  podiumStoreys: number;
  /** Frame stiffness, in kN/m. */
  frame: SpringLaw;
  /** EI, in kN·m². */
  core: SpringLaw | null;
  /** Found only from a pushover curve. `coreReserve` is the core's strength over its moment when the frame first yields. */
  strength: { yieldDrift: SpringLaw; hardening: number; coreReserve: number } | null;
}

export function springAt(
  { first, podiumExponent, towerExponent }: SpringLaw,
  storey: number,
  podiumStoreys: number,
): number {
  return (
    first * Math.min(storey, podiumStoreys) ** podiumExponent * Math.max(1, storey / podiumStoreys) ** towerExponent
  );
}

/** The EI at which a core is about as stiff as this frame. */
export function matchingRigidity(model: StructureModel, frameStiffness: number): number {
  const height = totalHeightM(model);
  return (((frameStiffness * height) / model.storeys.length) * height ** 2) / 4;
}

/** Gives the core one yield curvature all the way up: `reserve` times its largest when the frame first yields. */
function withCoreStrength(model: StructureModel, pattern: LoadPattern, reserve: number): StructureModel {
  const floors = deflectedFloors(model, lateralForces(model, pattern));
  const rigidities = model.storeys.map((storey) => storey.coreRigidityKnM2 ?? 0);
  const shearAtYield = Math.min(
    ...model.storeys.map(
      (storey, index) => storey.yieldShearKn / Math.abs(storey.stiffnessKnPerM * floors[index].driftStep),
    ),
  );
  const curvature = Math.max(
    ...floors.map((floor, index) => Math.abs((floor.hinge?.slope ?? 0) * floor.turnStep) / rigidities[index]),
  );
  const storeys = model.storeys.map((storey, index) => ({
    ...storey,
    coreYieldMomentKnM: reserve * shearAtYield * curvature * rigidities[index],
  }));
  return { ...model, storeys };
}

/** Heights, masses and options come from `start`, and so does each storey's yield drift unless the design has its own. */
export function modelOf(start: StructureModel, design: Design, pattern: LoadPattern): StructureModel {
  const { podiumStoreys, frame, core, strength } = design;
  const storeys = start.storeys.map((storey, index) => {
    const at = (law: SpringLaw): number => springAt(law, index + 1, podiumStoreys);
    const yieldDriftM = strength
      ? at(strength.yieldDrift) * storey.heightM
      : storey.yieldShearKn / storey.stiffnessKnPerM;
    const stiffnessKnPerM = at(frame);
    return {
      heightM: storey.heightM,
      massT: storey.massT,
      stiffnessKnPerM,
      yieldShearKn: stiffnessKnPerM * yieldDriftM,
      hardening: strength?.hardening ?? storey.hardening,
      stiffnessYKnPerM: storey.stiffnessYKnPerM,
      yieldShearYKn: storey.yieldShearYKn,
      coreRigidityKnM2: core ? at(core) : undefined,
    };
  });
  return core ? withCoreStrength({ ...start, storeys }, pattern, strength?.coreReserve ?? 1) : { ...start, storeys };
}
