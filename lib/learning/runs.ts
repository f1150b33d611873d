import { silent, within } from "@/lib/threads/progress";
import type { Run } from "./learner";

/** The run of one of `count` equal steps. */
export function stepOf(run: Run, index: number, count: number, stage?: string): Run {
  return { ...run, progress: within(run.progress, index / count, (index + 1) / count, stage) };
}

export function quietly(run: Run): Run {
  return { ...run, progress: silent, onEpoch: undefined };
}
