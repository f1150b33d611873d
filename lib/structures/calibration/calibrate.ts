import { InputError } from "@/lib/formats/input-error";
import type { Run } from "@/lib/learning/learner";
import { seededRandom } from "@/lib/numerics/random";
import { within } from "@/lib/threads/progress";
import { checkedModel, requireWithin, type StructureModel } from "../model";
import { evolve, POPULATION } from "./genetic-algorithm";
import { type Design, matchingRigidity, modelOf, type SpringLaw } from "./spring-law";
import { checkTargets, type Fit, fitOf, misfitOf, type Targets, worstErrorOf } from "./targets";

export interface CalibrationSettings {
  /** Null lets the algorithm choose where the law bends. The publication's podium had 4 storeys. */
  podiumStoreys: number | null;
  generations: number;
  /** False stops after the frame. */
  core: boolean;
}

export interface Phase {
  part: "frame" | "core";
  genes: number[];
  design: Design;
  fit: Fit;
  worstError: number;
  /** The least misfit of each generation. */
  history: number[];
}

export interface Calibration {
  model: StructureModel;
  phases: Phase[];
  /** The phase that gave `model`. */
  kept: Phase["part"];
  notes: string[];
}

export const MOST_GENERATIONS = 100;
export const CALIBRATION_DEFAULTS: CalibrationSettings = {
  podiumStoreys: null,
  generations: MOST_GENERATIONS,
  core: true,
};

const GOOD_ENOUGH = 0.002;
/** A core is kept only if it cuts the misfit to this share, so that a frame does not gain one by chance. */
const CORE_MUST_REACH = 0.7;
/** A frame that comes this close to every target needs no core. */
const FRAME_SUFFICES = 0.02;
const ACCEPTABLE_ERROR = 0.05;

/** The first-storey stiffness at which a uniform frame has the targets' overall stiffness. The search is centred on it. */
function stiffnessScale(start: StructureModel, targets: Targets): number {
  const frame = { first: 1, podiumExponent: 0, towerExponent: 0 };
  const unit = modelOf(
    { ...start, pDelta: false },
    { podiumStoreys: 1, frame, core: null, strength: null },
    targets.pattern,
  );
  const { periods, displacements } = fitOf(unit, { ...targets, pushover: [] });
  if (periods.length > 0) return (periods[0].fitted / periods[0].target) ** 2;
  if (displacements.length > 0) return displacements[displacements.length - 1].error + 1;
  const secants = targets.pushover.map((point) =>
    point.roofDisplacementM > 0 ? point.baseShearKn / point.roofDisplacementM : 0,
  );
  return Math.max(...secants) * 0.67 * start.storeys.length;
}

/** Reads a design from genes between 0 and 1, which it asks for one at a time: the frame's first, then the core's. */
type DesignReader = (nextGene: () => number, withCore: boolean) => Design;

function designReader(start: StructureModel, targets: Targets, settings: CalibrationSettings): DesignReader {
  const scale = stiffnessScale(start, targets);
  const storeyCount = start.storeys.length;
  return (nextGene, withCore) => {
    const between = (low: number, high: number): number => low + (high - low) * nextGene();
    const factor = (low: number, high: number): number => low * (high / low) ** nextGene();
    const frameSize = scale * factor(withCore ? 0.01 : 0.3, 3);
    const podiumStoreys = settings.podiumStoreys ?? Math.round(between(1, 0.85 * storeyCount + 0.15));
    // The genes are the spring's size, and how far it falls over the podium and over the tower. Exponents would
    // each change the overall stiffness too, and leave only a thin ridge of good designs.
    const law = (size: number, leastShare: number, mostShare: number): SpringLaw => {
      const [podium, tower] = [factor(leastShare, mostShare), factor(leastShare, mostShare)];
      return {
        first: size / Math.sqrt(podium),
        podiumExponent: podiumStoreys > 1 ? Math.log(podium) / Math.log(podiumStoreys) : 0,
        towerExponent: podiumStoreys < storeyCount ? Math.log(tower) / Math.log(storeyCount / podiumStoreys) : 0,
      };
    };
    const frame = law(frameSize, 0.15, 1);
    const strength =
      targets.pushover.length > 0
        ? { yieldDrift: law(factor(0.0005, 0.03), 0.7, 1.4), hardening: between(0, 0.55) ** 2, coreReserve: 1 }
        : null;
    const core = withCore ? law(matchingRigidity(start, scale) * factor(0.0001, 10), 0.02, 1) : null;
    if (core && strength) strength.coreReserve = factor(0.3, 3);
    return { podiumStoreys, frame, core, strength };
  };
}

function notesOn({ worstError, design }: Phase, targets: Targets): string[] {
  const notes: string[] = [];
  if (worstError > ACCEPTABLE_ERROR) {
    notes.push(
      `The best model is still ${Math.round(100 * worstError)}% off a target. Check the masses, and the targets' units.`,
    );
  }
  if (targets.pushover.length === 0) {
    notes.push(
      "Only stiffness was calibrated, and each storey keeps its yield drift. A pushover curve calibrates strength.",
    );
    if (design.core) notes.push("The core is taken to yield when the frame first does.");
  }
  if (targets.deflection.length === 0) {
    notes.push("Many stiffness profiles meet these targets. Storey displacements would settle which is right.");
  }
  return notes;
}

/** First the frame alone. Then a core is added, and the frame is refitted with it, since a core can only stiffen. */
export function calibrate(
  start: StructureModel,
  targets: Targets,
  settings: CalibrationSettings,
  run: Run,
): Calibration {
  checkTargets(targets, start);
  requireWithin("The number of generations", settings.generations, 1, MOST_GENERATIONS);
  requireWithin("The number of podium storeys", settings.podiumStoreys ?? 1, 1, start.storeys.length);
  const readDesign = designReader(start, targets, settings);

  const runPhase = (part: Phase["part"], inherited: number[]): Phase => {
    const index = part === "frame" ? 0 : 1;
    const random = seededRandom(run.seed, index);
    const designOf = (genes: number[]): Design => {
      let next = 0;
      return readDesign(() => genes[next++], part === "core");
    };
    const founders = Array.from({ length: POPULATION }, (_, founder) => {
      const genes: number[] = [];
      readDesign(() => genes[genes.push(random()) - 1], part === "core");
      // Half inherit the frame's profile. None inherits its size, the first gene, for the core takes a share.
      return genes.map((gene, at) => (founder % 2 === 0 && at > 0 ? (inherited[at] ?? gene) : gene));
    });
    const misfit = (genes: number[]): number => {
      try {
        return misfitOf(fitOf(modelOf(start, designOf(genes), targets.pattern), targets));
      } catch (error) {
        // A design that buckles under its own weight is merely unfit.
        if (error instanceof InputError) return Infinity;
        throw error;
      }
    };
    const progress = within(run.progress, index / 2, (index + 1) / 2, `Calibrating the ${part}`);
    const { best, history } = evolve(founders, misfit, { ...settings, goodEnough: GOOD_ENOUGH, random, progress });
    const design = designOf(best.genes);
    const fit = fitOf(modelOf(start, design, targets.pattern), targets);
    return { part, design, fit, worstError: worstErrorOf(fit), history, genes: best.genes };
  };

  const frame = runPhase("frame", []);
  const phases = settings.core && frame.worstError > FRAME_SUFFICES ? [frame, runPhase("core", frame.genes)] : [frame];
  const kept = phases.find(({ fit }) => misfitOf(fit) < CORE_MUST_REACH * misfitOf(frame.fit)) ?? frame;
  const model = checkedModel(modelOf(start, kept.design, targets.pattern));
  return { model, phases, kept: kept.part, notes: notesOn(kept, targets) };
}
