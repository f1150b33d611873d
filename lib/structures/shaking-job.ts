import { InputError } from "@/lib/formats/input-error";
import type { Run } from "@/lib/learning/learner";
import { sum } from "@/lib/numerics/vectors";
import { type Job, spread, threadsWorthStarting } from "@/lib/threads/crew";
import type { StructureModel } from "./model";
import type { Excitation } from "./records/components";
import { shakerOf } from "./shake";
import type { History } from "./solver/time-history";

export interface ShakingCase {
  /** An index into the excitations. */
  excitation: number;
  scale: number;
}

interface Batch {
  model: StructureModel;
  excitations: Excitation[];
  cases: ShakingCase[];
}

const OPERATIONS_PER_STOREY_STEP = 5;
/** Five hundred times the published workload. */
const MOST_STOREY_STEPS = 5e10;

export const shakingJob: Job<Batch, History> = {
  worker: "shake-structure",
  prepare({ model, excitations, cases }) {
    const shake = shakerOf(model);
    return (task) => shake(excitations[cases[task].excitation], cases[task].scale);
  },
};

/** Runs every case, on as many threads as are worth starting. */
export function shakeAll(batch: Batch, { threads, progress }: Omit<Run, "seed">): History[] {
  const samples = batch.excitations.map(({ x, y }) => x.accelerationG.length + (y?.motion.accelerationG.length ?? 0));
  const storeySteps = batch.model.storeys.length * sum(batch.cases.map(({ excitation }) => samples[excitation]));
  if (storeySteps > MOST_STOREY_STEPS) {
    const excess = Math.ceil(storeySteps / MOST_STOREY_STEPS);
    throw new InputError(`That is about ${excess} times the largest analysis allowed. Use fewer records or levels.`);
  }
  const worthStarting = threadsWorthStarting(OPERATIONS_PER_STOREY_STEP * storeySteps, threads);
  return spread(shakingJob, batch, { taskCount: batch.cases.length, threads: worthStarting, progress });
}
