import { GRAVITY_M_PER_S2, type StructureModel, totalHeightM } from "../model";
import type { Excitation } from "../records/components";
import { spectralAcceleration } from "../records/spectra";
import type { Mode } from "../solver/modes";
import type { Demand } from "./limit-states";

/** Response-spectrum analysis, with modes combined by the root of the sum of squares, under the worse component. */
export function spectralDrifts(model: StructureModel, modes: Mode[], { x, y }: Excitation): Record<Demand, number> {
  const components = [{ motion: x, scale: 1 }, ...(y ? [y] : [])].map(({ motion, scale }) => {
    const displacements = modes.map(({ periodS, participation, shape }) => {
      const accelerationG = scale * spectralAcceleration(motion, periodS, model.damping.ratio);
      const amplitude = participation * accelerationG * GRAVITY_M_PER_S2 * (periodS / (2 * Math.PI)) ** 2;
      return shape.map((value) => amplitude * value);
    });
    const drifts = model.storeys.map(
      ({ heightM }, index) =>
        Math.hypot(...displacements.map((mode) => mode[index] - (mode[index - 1] ?? 0))) / heightM,
    );
    return { storey: Math.max(...drifts), roofM: Math.hypot(...displacements.map((mode) => mode[mode.length - 1])) };
  });
  return {
    "storey-drift": Math.max(...components.map(({ storey }) => storey)),
    "roof-drift": Math.max(...components.map(({ roofM }) => roofM)) / totalHeightM(model),
  };
}
