import { GRAVITY_M_PER_S2, type StructureModel } from "../model";
import type { GroundMotion } from "../records/ground-motion";
import { buildFloors, type Floor } from "./floor";
import { type Rayleigh, rayleighOf } from "./modes";
import { Newmark } from "./newmark";

/** From best to worst. */
export const RUN_STATUSES = ["completed", "not-converged", "collapsed"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface StoreyResponse {
  /** Of the floor on top, relative to the ground. */
  peakDisplacementM: number;
  peakDriftRatio: number;
  /** At the last sample, so it includes whatever sway is left. */
  endDriftRatio: number;
  /** Absolute. */
  peakAccelerationG: number;
  /** By yielding of the frame and of the core. */
  dissipatedEnergyKj: number;
}

export interface History {
  status: RunStatus;
  /** When it collapsed or failed to converge. */
  failedAtS: number | null;
  storeys: StoreyResponse[];
}

/** Sees the floors after each step, with the ground's mean acceleration over it in m/s². */
export type StepWatcher = (floors: Floor[], groundAcceleration: number) => void;

export interface HistoryOptions {
  scale: number;
  /** Saves the modal analysis when one model has many runs. */
  damping?: Rayleigh;
  watch?: StepWatcher;
}

function responseOf(floor: Floor): StoreyResponse {
  return {
    peakDisplacementM: floor.peakDisplacement,
    peakDriftRatio: floor.peakDrift / floor.height,
    endDriftRatio: floor.frame.deformation / floor.height,
    peakAccelerationG: floor.peakAcceleration / GRAVITY_M_PER_S2,
    dissipatedEnergyKj: floor.frame.dissipatedEnergy() + (floor.hinge?.dissipatedEnergy() ?? 0),
  };
}

/** One horizontal component, at the record's own step. Building and ground start at rest. */
export function timeHistory(model: StructureModel, motion: GroundMotion, options: HistoryOptions): History {
  const { accelerationG, stepS } = motion;
  const { scale, damping = rayleighOf(model), watch } = options;
  const floors = buildFloors(model);
  const newmark = new Newmark(floors, damping, stepS);
  const toMetres = scale * GRAVITY_M_PER_S2;
  const last = accelerationG.length - 1;
  // A model that can lose strength runs away once it has collapsed. Any other is followed to the end.
  const stopsAtCollapse = model.pDelta || model.degradation !== null;

  let status: RunStatus = "completed";
  let failedAtS: number | null = null;
  let groundSum = toMetres * accelerationG[1];
  newmark.advance(groundSum);
  for (let sample = 1; sample <= last; sample++) {
    if (!newmark.solveStep()) {
      if (status === "completed") [status, failedAtS] = ["not-converged", sample * stepS];
      break;
    }
    const nextGroundSum = sample < last ? toMetres * (accelerationG[sample] + accelerationG[sample + 1]) : 0;
    newmark.advance(nextGroundSum);
    watch?.(floors, groundSum / 2);
    groundSum = nextGroundSum;
    if (newmark.peakDriftRatio > model.collapseDrift && status === "completed") {
      [status, failedAtS] = ["collapsed", sample * stepS];
      if (stopsAtCollapse) break;
    }
  }
  return { status, failedAtS, storeys: floors.map(responseOf) };
}
