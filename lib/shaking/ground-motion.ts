export const GAL_PER_G = 980.665;

export const GROUND_MOTION_MODELS = ["blend", "akkar-2014", "kale-2015"] as const;
export type GroundMotionModel = (typeof GROUND_MOTION_MODELS)[number];

/** What a model expects of one earthquake. PGA is in g, and is the geometric mean of the horizontal components. */
export interface GroundMotion {
  /** ln PGA on reference rock. */
  lnRock(rjbKm: number): number;
  betweenSigma: number;
  withinSigma: number;
}

const HINGE_MAGNITUDE = 6.75;
const ROCK_VS30 = 750;

/** The term for a normal or a reverse fault. An unknown rake counts as strike-slip, which lies between them. */
export function byMechanism(rakeDeg: number | null, normal: number, reverse: number): number {
  const rake = (((rakeDeg ?? 0) % 360) + 360) % 360;
  if (rake > 45 && rake < 135) return reverse;
  return rake > 225 && rake < 315 ? normal : 0;
}

/** Akkar, Sandıkkaya and Bommer (2014), Joyner–Boore form, for Europe and the Middle East. */
function akkar2014(magnitude: number, rakeDeg: number | null): GroundMotion {
  const excess = magnitude - HINGE_MAGNITUDE;
  const size = 1.85329 + (excess <= 0 ? 0.0029 : -0.5096) * excess - 0.02807 * (8.5 - magnitude) ** 2;
  const source = size + byMechanism(rakeDeg, -0.1091, 0.0937);
  const spreading = -1.23452 + 0.2529 * excess;
  return {
    lnRock: (rjbKm) => source + 0.5 * spreading * Math.log(rjbKm * rjbKm + 7.5 ** 2),
    betweenSigma: 0.3501,
    withinSigma: 0.6201,
  };
}

/** Kale, Akkar, Ansari and Hamzehloo (2015), with the coefficients for Türkiye. */
function kale2015(magnitude: number, rakeDeg: number | null): GroundMotion {
  const excess = magnitude - HINGE_MAGNITUDE;
  const size = 1.74221 + (excess <= 0 ? 0.193 : -0.354) * excess - 0.07049 * (8.5 - magnitude) ** 2;
  const source = size + byMechanism(rakeDeg, -0.01329, -0.09158);
  const spreading = -1.18164 + 0.17 * excess;
  const scatter = 0.57 + (0.45 - 0.57) * Math.min(1, Math.max(0, (magnitude - 6) / 0.5));
  return {
    lnRock: (rjbKm) => source + 0.5 * spreading * Math.log(rjbKm * rjbKm + 8 ** 2) - 0.00156 * Math.max(0, rjbKm - 80),
    betweenSigma: scatter * 0.7203,
    withinSigma: scatter * 1.0521,
  };
}

export function groundMotion(model: GroundMotionModel, magnitude: number, rakeDeg: number | null): GroundMotion {
  const akkar = akkar2014(magnitude, rakeDeg);
  const kale = kale2015(magnitude, rakeDeg);
  if (model !== "blend") return model === "akkar-2014" ? akkar : kale;
  return {
    lnRock: (rjbKm) => (akkar.lnRock(rjbKm) + kale.lnRock(rjbKm)) / 2,
    betweenSigma: Math.hypot(akkar.betweenSigma, kale.betweenSigma) / Math.SQRT2,
    withinSigma: Math.hypot(akkar.withinSigma, kale.withinSigma) / Math.SQRT2,
  };
}

/** ln PGA at the surface. Both models use the site term of Sandıkkaya, Akkar and Bard (2013), in which soft soil yields. */
export function lnSurface(lnRock: number, vs30: number): number {
  const lnStiffness = Math.log(Math.min(vs30, 1000) / ROCK_VS30);
  const linear = lnRock - 0.41997 * lnStiffness;
  if (vs30 >= ROCK_VS30) return linear;
  const rockG = Math.exp(lnRock);
  const softness = Math.exp(3.2 * lnStiffness);
  return linear - 0.28846 * Math.log((rockG + 2.5 * softness) / ((rockG + 2.5) * softness));
}
