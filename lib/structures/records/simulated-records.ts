import { type Random, seededRandom, standardNormal } from "@/lib/numerics/random";
import { requireWithin } from "../model";
import { type GroundMotion, pgaOf } from "./ground-motion";
import { oscillate } from "./spectra";

const STEP_S = 0.01;
const MOST_RECORDINGS = 200;
/** Just under critical damping, which the oscillator's closed form cannot take. */
const HIGH_PASS_DAMPING = 0.999;

interface Site {
  durationS: number;
  groundPeriodS: number;
  groundDamping: number;
  cornerPeriodS: number;
  pgaG: number;
}

function drawSite(random: Random): Site {
  const between = (low: number, high: number): number => low * (high / low) ** random();
  return {
    durationS: between(25, 50),
    groundPeriodS: between(0.15, 0.45),
    groundDamping: between(0.4, 0.8),
    cornerPeriodS: between(4, 10),
    pgaG: between(0.2, 0.6),
  };
}

/** The acceleration of a damped oscillator relative to its base, from its ω² × displacement. */
function secondDerivative(response: Float64Array, periodS: number): Float64Array {
  const angle = (2 * Math.PI * STEP_S) / periodS;
  return response.map(
    (value, at) => ((response[at + 1] ?? value) - 2 * value + (response[at - 1] ?? value)) / angle ** 2,
  );
}

/** White noise under an envelope, through the soil's resonance and a high-pass filter that brings the ground to rest. */
function drawComponent(site: Site, random: Random): Float64Array {
  const count = Math.round(site.durationS / STEP_S);
  const noise = Float64Array.from({ length: count }, (_, sample) => {
    // Saragoni and Hart's envelope, at its height a fifth of the way through.
    const time = sample / (0.2 * count);
    return (time * Math.exp(1 - time)) ** 2 * standardNormal(random);
  });
  const surface = oscillate(noise, STEP_S, site.groundPeriodS, site.groundDamping);
  const filtered = secondDerivative(
    oscillate(surface, STEP_S, site.cornerPeriodS, HIGH_PASS_DAMPING),
    site.cornerPeriodS,
  );
  return filtered.subarray(0, count - 1);
}

/** Two horizontal components of each recording. They are for demonstration, and stand for no site's hazard. */
export function simulatedRecords(recordingCount: number, seed: number): GroundMotion[][] {
  requireWithin("The number of simulated records", recordingCount, 1, MOST_RECORDINGS);
  return Array.from({ length: recordingCount }, (_, index) => {
    const random = seededRandom(seed, index);
    const site = drawSite(random);
    const recording = `Simulated ${seed}-${String(index + 1).padStart(2, "0")}`;
    return ["x", "y"].map((axis) => {
      const accelerationG = drawComponent(site, random);
      const motion = { name: `${recording} ${axis}`, recording, stepS: STEP_S, accelerationG, simulated: true };
      const scale = site.pgaG / pgaOf(motion);
      return { ...motion, accelerationG: accelerationG.map((value) => value * scale) };
    });
  });
}
