import { z } from "zod";
import { DEFAULT_DEGRADATION, DEFAULT_HARDENING, MODEL_DEFAULTS, type StructureModel } from "@/lib/structures/model";
import { InputError } from "../input-error";

// A misspelt key would silently leave out a core or P-delta, so unknown keys are refused.
const STOREY = z.strictObject({
  height_m: z.number(),
  mass_t: z.number(),
  stiffness_kn_per_m: z.number(),
  yield_shear_kn: z.number(),
  hardening: z.number().default(DEFAULT_HARDENING),
  stiffness_y_kn_per_m: z.number().optional(),
  yield_shear_y_kn: z.number().optional(),
  core_ei_kn_m2: z.number().optional(),
  core_yield_moment_kn_m: z.number().optional(),
});

const DEGRADATION = z.strictObject({
  cap_ductility: z.number().default(DEFAULT_DEGRADATION.capDuctility),
  softening: z.number().default(DEFAULT_DEGRADATION.softening),
  residual_strength: z.number().default(DEFAULT_DEGRADATION.residualStrength),
  unloading_exponent: z.number().default(DEFAULT_DEGRADATION.unloadingExponent),
});

const MODEL = z.strictObject({
  name: z.string().optional(),
  description: z.string().optional(),
  damping: z
    .strictObject({ ratio: z.number(), modes: z.tuple([z.number(), z.number()]).default(MODEL_DEFAULTS.damping.modes) })
    .default(MODEL_DEFAULTS.damping),
  hysteresis: z.enum(["bilinear", "degrading"]).optional(),
  degradation: DEGRADATION.optional(),
  p_delta: z.boolean().default(MODEL_DEFAULTS.pDelta),
  collapse_drift: z.number().default(MODEL_DEFAULTS.collapseDrift),
  storeys: z.array(STOREY),
});

function parse(text: string): z.output<typeof MODEL> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`It is not valid JSON: ${(error as Error).message}`);
  }
  const { data, error } = MODEL.safeParse(json, {
    error: ({ input }) => (input === undefined ? "It is missing" : undefined),
  });
  if (data) return data;
  const { path, message } = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
  const place =
    typeof path[1] === "number" && path[0] === "storeys" ? [`Storey ${path[1] + 1}`, ...path.slice(2)] : path;
  throw new InputError(`${place.join(", ") || "The model"}: ${message}.`);
}

export function modelFromJson(text: string, fallbackName: string): StructureModel {
  const json = parse(text);
  const law = json.degradation ?? DEGRADATION.parse({});
  const degrades = json.hysteresis ? json.hysteresis === "degrading" : json.degradation !== undefined;
  return {
    name: json.name ?? fallbackName,
    damping: json.damping,
    degradation: degrades
      ? {
          capDuctility: law.cap_ductility,
          softening: law.softening,
          residualStrength: law.residual_strength,
          unloadingExponent: law.unloading_exponent,
        }
      : null,
    pDelta: json.p_delta,
    collapseDrift: json.collapse_drift,
    storeys: json.storeys.map((storey) => ({
      heightM: storey.height_m,
      massT: storey.mass_t,
      stiffnessKnPerM: storey.stiffness_kn_per_m,
      yieldShearKn: storey.yield_shear_kn,
      hardening: storey.hardening,
      stiffnessYKnPerM: storey.stiffness_y_kn_per_m,
      yieldShearYKn: storey.yield_shear_y_kn,
      coreRigidityKnM2: storey.core_ei_kn_m2,
      coreYieldMomentKnM: storey.core_yield_moment_kn_m,
    })),
  };
}

export function modelToJson({
  name,
  damping,
  degradation: law,
  pDelta,
  collapseDrift,
  storeys,
}: StructureModel): string {
  const json: z.input<typeof MODEL> = {
    name,
    damping,
    hysteresis: law ? "degrading" : "bilinear",
    degradation: law
      ? {
          cap_ductility: law.capDuctility,
          softening: law.softening,
          residual_strength: law.residualStrength,
          unloading_exponent: law.unloadingExponent,
        }
      : undefined,
    p_delta: pDelta,
    collapse_drift: collapseDrift,
    storeys: storeys.map((storey) => ({
      height_m: storey.heightM,
      mass_t: storey.massT,
      stiffness_kn_per_m: storey.stiffnessKnPerM,
      yield_shear_kn: storey.yieldShearKn,
      hardening: storey.hardening,
      stiffness_y_kn_per_m: storey.stiffnessYKnPerM,
      yield_shear_y_kn: storey.yieldShearYKn,
      core_ei_kn_m2: storey.coreRigidityKnM2,
      core_yield_moment_kn_m: storey.coreYieldMomentKnM,
    })),
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}
