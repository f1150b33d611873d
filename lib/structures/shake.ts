import { type StructureModel, turned } from "./model";
import type { Excitation } from "./records/components";
import { rayleighOf } from "./solver/modes";
import { type History, RUN_STATUSES, type StepWatcher, timeHistory } from "./solver/time-history";

/** Peaks are the larger of the two directions, and energy is their sum. */
function envelopeOf(x: History, y: History): History {
  const { status, failedAtS } = RUN_STATUSES.indexOf(y.status) > RUN_STATUSES.indexOf(x.status) ? y : x;
  const storeys = x.storeys.map((first, index) => {
    const second = y.storeys[index];
    return {
      peakDisplacementM: Math.max(first.peakDisplacementM, second.peakDisplacementM),
      peakDriftRatio: Math.max(first.peakDriftRatio, second.peakDriftRatio),
      endDriftRatio: (Math.abs(second.endDriftRatio) > Math.abs(first.endDriftRatio) ? second : first).endDriftRatio,
      peakAccelerationG: Math.max(first.peakAccelerationG, second.peakAccelerationG),
      dissipatedEnergyKj: first.dissipatedEnergyKj + second.dissipatedEnergyKj,
    };
  });
  return { status, failedAtS, storeys };
}

/** Runs one model again and again. The two directions are independent planar models. `watch` sees the first. */
export function shakerOf(
  model: StructureModel,
): (excitation: Excitation, scale: number, watch?: StepWatcher) => History {
  const damping = rayleighOf(model);
  const sideways = turned(model);
  const sidewaysDamping = model.storeys.some((storey) => storey.stiffnessYKnPerM) ? rayleighOf(sideways) : damping;
  return ({ x, y }, scale, watch) => {
    const first = timeHistory(model, x, { scale, damping, watch });
    if (!y) return first;
    const second = timeHistory(sideways, y.motion, { scale: scale * y.scale, damping: sidewaysDamping });
    return envelopeOf(first, second);
  };
}
