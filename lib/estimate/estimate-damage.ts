import { availableParallelism } from "node:os";
import { type Progress, within } from "@/lib/threads/progress";
import type { Estimate, Evidence } from "./estimate";
import { heldOutScore } from "./held-out-score";
import type { EstimateSettings } from "./settings";

async function runModel(
  evidence: Evidence,
  settings: EstimateSettings,
  progress: Progress,
): Promise<Omit<Estimate, "score">> {
  const run = { seed: settings.seed, threads: availableParallelism(), progress };
  const { model } = settings;
  return model === "fusion"
    ? (await import("./fusion/fusion-estimate")).fusionEstimate(evidence, settings, run)
    : (await import("./learned/learned-estimate")).learnedEstimate(evidence, { ...settings, model }, run);
}

/** The one way to an estimate, for the page, the API and the command line. The held-out score about doubles its time. */
export async function estimateDamage(
  evidence: Evidence,
  settings: EstimateSettings,
  { score, progress }: { score: boolean; progress: Progress },
): Promise<Estimate> {
  const estimate = await runModel(evidence, settings, within(progress, 0, score ? 0.55 : 1));
  if (!score) return { ...estimate, score: null };
  const testing = within(progress, 0.55, 1, "Testing on hidden areas");
  return {
    ...estimate,
    score: await heldOutScore(evidence, (trial, step) => runModel(trial, settings, step), settings.seed, testing),
  };
}
