import type { GroundMotion } from "./ground-motion";

export const SPECTRUM_DAMPING = 0.05;

/** PEER's rule: a record is interpolated where it has fewer samples than this in one period. */
const SAMPLES_PER_PERIOD = 10;

/**
 * ω² × the displacement of a linear oscillator at each of `parts` points per sample, which is exact for a ground
 * acceleration that is straight between samples (Nigam and Jennings 1969; Chopra, Table 5.2.1).
 */
export function oscillate(
  ground: Float64Array,
  stepS: number,
  periodS: number,
  damping: number,
  parts = 1,
): Float64Array {
  const angle = (2 * Math.PI * stepS) / (periodS * parts);
  const root = Math.sqrt(1 - damping ** 2);
  const decay = Math.exp(-damping * angle);
  const sine = (decay * Math.sin(angle * root)) / root;
  const cosine = decay * Math.cos(angle * root);
  const response = new Float64Array((ground.length - 1) * parts + 1);
  let position = 0;
  let speed = 0;
  for (let sample = 1, at = 1; sample < ground.length; sample++) {
    const rise = (ground[sample] - ground[sample - 1]) / parts;
    const slope = rise / angle;
    for (let part = 0; part < parts; part++) {
      // The free vibration about the particular solution, with time in radians.
      const particular = 2 * damping * slope - (ground[sample - 1] + part * rise);
      const free = position - particular;
      const freeSpeed = speed + slope;
      position = free * (cosine + damping * sine) + freeSpeed * sine + particular - rise;
      speed = freeSpeed * (cosine - damping * sine) - free * sine - slope;
      response[at++] = position;
    }
  }
  return response;
}

/** Pseudo-spectral acceleration, in g. */
export function spectralAcceleration(motion: GroundMotion, periodS: number, damping = SPECTRUM_DAMPING): number {
  const parts = Math.min(SAMPLES_PER_PERIOD, Math.ceil((SAMPLES_PER_PERIOD * motion.stepS) / periodS - 1e-9));
  const response = oscillate(motion.accelerationG, motion.stepS, periodS, damping, Math.max(1, parts));
  let peak = 0;
  for (let at = 0; at < response.length; at++) peak = Math.max(peak, Math.abs(response[at]));
  return peak;
}

export interface SpectrumPoint {
  periodS: number;
  saG: number;
}

/** 0.02 to 10 s, in even steps of the logarithm. */
const SPECTRUM_PERIODS_S = Array.from({ length: 55 }, (_, index) =>
  Number((0.02 * 500 ** (index / 54)).toPrecision(3)),
);

export function spectrumOf(
  motion: GroundMotion,
  periodsS = SPECTRUM_PERIODS_S,
  damping = SPECTRUM_DAMPING,
): SpectrumPoint[] {
  return periodsS.map((periodS) => ({ periodS, saG: spectralAcceleration(motion, periodS, damping) }));
}
