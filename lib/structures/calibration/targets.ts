import { InputError } from "@/lib/formats/input-error";
import { sum } from "@/lib/numerics/vectors";
import { requirePositive, requireWithin, type StructureModel, totalHeightM } from "../model";
import { periodsOf } from "../solver/modes";
import { baseShearAt, deflectedFloors, type LoadPattern, type PushoverPoint, pushover } from "../solver/pushover";

/** What a detailed model gave. Any of the three may be empty. */
export interface Targets {
  /** Of the sway modes in one direction, longest first. */
  periodsS: number[];
  /** Each floor's elastic displacement under these lateral forces, from the ground up. */
  deflection: { forceKn: number; displacementM: number }[];
  pushover: PushoverPoint[];
  pattern: LoadPattern;
}

/** `at` is a mode's number, a storey's number, or a roof displacement. */
export interface Match {
  at: number;
  target: number;
  fitted: number;
  /** As a share of the target, or for a pushover curve of its peak. */
  error: number;
}

export type Fit = Record<"periods" | "displacements" | "pushover", Match[]>;

export function checkTargets({ periodsS, deflection, pushover: curve }: Targets, model: StructureModel): void {
  const storeyCount = model.storeys.length;
  if (periodsS.length + deflection.length + curve.length === 0) {
    throw new InputError("Calibration needs a target: periods, storey displacements or a pushover curve.");
  }
  requireWithin("The number of target periods", periodsS.length, 0, Math.min(storeyCount, 10));
  for (const [index, period] of periodsS.entries()) {
    requireWithin(`Period ${index + 1}`, period, 0.005, 30, "seconds");
    if (period >= periodsS[index - 1])
      throw new InputError("Give the periods of one direction, longest first, each once.");
  }
  if (deflection.length > 0 && deflection.length !== storeyCount) {
    throw new InputError(`The displacements are for ${deflection.length} storeys, but the model has ${storeyCount}.`);
  }
  for (const [index, { displacementM }] of deflection.entries()) {
    requirePositive(`The displacement of storey ${index + 1}`, displacementM);
  }
  if (deflection.length > 0)
    requirePositive("The sum of the lateral forces", sum(deflection.map(({ forceKn }) => forceKn)));
  for (const { roofDisplacementM } of curve) {
    requireWithin(
      "A roof displacement of the pushover curve",
      roofDisplacementM,
      0,
      0.5 * totalHeightM(model),
      "metres",
    );
  }
  if (curve.length > 0 && curve.filter((point) => point.roofDisplacementM > 0 && point.baseShearKn > 0).length < 2) {
    throw new InputError("A pushover curve needs at least two points with displacement and shear above zero.");
  }
}

function matches(targets: number[], fitted: number[]): Match[] {
  return targets.map((target, index) => ({
    at: index + 1,
    target,
    fitted: fitted[index],
    error: fitted[index] / target - 1,
  }));
}

function pushoverMatches(model: StructureModel, { pushover: curve, pattern }: Targets): Match[] {
  const furthest = Math.max(...curve.map((point) => point.roofDisplacementM));
  const peak = Math.max(...curve.map((point) => point.baseShearKn));
  const { points } = pushover(model, pattern, (1.001 * furthest) / totalHeightM(model));
  return curve.map(({ roofDisplacementM: at, baseShearKn: target }) => {
    const fitted = baseShearAt(points, at);
    return { at, target, fitted, error: (fitted - target) / peak };
  });
}

export function fitOf(model: StructureModel, targets: Targets): Fit {
  const { periodsS, deflection } = targets;
  const periods = matches(periodsS, periodsOf(model, periodsS.length));
  const floors =
    deflection.length > 0
      ? deflectedFloors(
          model,
          deflection.map(({ forceKn }) => forceKn),
        )
      : [];
  return {
    periods,
    displacements: matches(
      deflection.map(({ displacementM }) => displacementM),
      floors.map(({ step }) => step),
    ),
    pushover: targets.pushover.length > 0 ? pushoverMatches(model, targets) : [],
  };
}

/** A mean of the errors' fourth powers, so that the worst storey or mode counts most. Each kind of target weighs the same. */
export function misfitOf(fit: Fit): number {
  const kinds = Object.values(fit).filter((kind) => kind.length > 0);
  return (sum(kinds.map((kind) => sum(kind.map(({ error }) => error ** 4)) / kind.length)) / kinds.length) ** 0.25;
}

export function worstErrorOf(fit: Fit): number {
  return Math.max(...Object.values(fit).flatMap((kind) => kind.map(({ error }) => Math.abs(error))));
}
