// Grid search for each of the twelve regressors, and the mean of the best four.
import type { Split } from "@/lib/learning/evaluation/splits";
import type { Dataset, FeatureTable, Run } from "@/lib/learning/learner";
import { fitModel, type Model, predictModel, type Recipe } from "@/lib/learning/model";
import { quietly, stepOf } from "@/lib/learning/runs";
import { tune } from "@/lib/learning/tuning/tune";
import { bestOf, type Member } from "@/lib/learning/voting";
import { REGRESSORS, type RegressorName } from "./regressors";

const ENSEMBLE_SIZE = 4;
export const SEARCH_FOLDS = 3;

export interface Candidate {
  name: RegressorName;
  member: Member;
  /** Cross-validated, at its best settings. */
  meanSquaredError: number;
}

export async function searchGrids(
  data: Dataset,
  folds: Split[],
  balance: Recipe["balance"],
  run: Run,
): Promise<Candidate[]> {
  const names = Object.keys(REGRESSORS) as RegressorName[];
  const candidates: Candidate[] = [];
  for (const [at, name] of names.entries()) {
    const { grid, ...member } = REGRESSORS[name];
    const search = { method: "grid", space: grid ?? {} } as const;
    const { best, trials } = await tune({ ...member, balance }, search, data, folds, stepOf(run, at, names.length));
    const meanSquaredError = Math.min(...trials.map(({ loss }) => loss));
    candidates.push({ name, member: { learner: member.learner, settings: best.settings }, meanSquaredError });
  }
  return candidates;
}

/** By default, those with the least cross-validated error, which is the order of R². */
export function bestFour(
  candidates: Candidate[],
  losses = candidates.map(({ meanSquaredError }) => meanSquaredError),
): Candidate[] {
  return bestOf(candidates, losses, ENSEMBLE_SIZE);
}

export function fitEnsemble(chosen: Candidate[], data: Dataset, balance: Recipe["balance"], run: Run): Promise<Model> {
  const settings = { candidates: chosen.map(({ member }) => member), size: chosen.length };
  return fitModel({ learner: "voting", settings, balance }, data, run);
}

export async function predictRisk(model: Model, table: FeatureTable, run: Run): Promise<Float64Array> {
  return (await predictModel(model, table, quietly(run))).map((level) => Math.min(Math.max(level, 0), 1));
}
