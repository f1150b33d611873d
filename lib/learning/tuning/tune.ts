import { seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import { type Loss, properLoss } from "../evaluation/metrics";
import type { Split } from "../evaluation/splits";
import { lossesOf, predictUnseen } from "../evaluation/validation";
import type { Dataset, Run } from "../learner";
import type { Recipe } from "../model";
import { stepOf } from "../runs";
import { proposePlace } from "./parzen";
import { gridOf, type Place, SEARCH_SPACES, type SearchSpace, settingsAt } from "./search-space";

export interface Search {
  method: "grid" | "tpe";
  /** By default, the learner's own. */
  space?: SearchSpace;
  /** For TPE. */
  trialCount?: number;
  loss?: Loss;
}

export interface Trial {
  settings: Record<string, unknown>;
  /** The mean over the splits. */
  loss: number;
}

const DEFAULT_TRIALS = 20;

/**
 * The first trial is the recipe as it came, so tuning never does worse on these splits. They must hold none of the
 * rows on which the result will be scored.
 */
export async function tune(
  recipe: Recipe,
  search: Search,
  data: Dataset,
  splits: Split[],
  run: Run,
): Promise<{ best: Recipe; trials: Trial[] }> {
  const { method, space = SEARCH_SPACES[recipe.learner], trialCount = DEFAULT_TRIALS, loss = properLoss } = search;
  if (!space || splits.length === 0) return { best: recipe, trials: [] };
  const grid = method === "grid" ? gridOf(space) : null;
  const count = grid?.length ?? trialCount;
  const withSettings = (settings: Trial["settings"]): Recipe => ({
    ...recipe,
    settings: { ...recipe.settings, ...settings },
  });
  const attempt = async (settings: Trial["settings"], index: number): Promise<Trial> => {
    const predictions = await predictUnseen(withSettings(settings), data, splits, stepOf(run, index, count + 1));
    return { settings, loss: sum(lossesOf(data, splits, predictions, loss)) / splits.length };
  };

  const random = seededRandom(run.seed);
  const trials = [await attempt({}, 0)];
  const tried: { place: Place; loss: number }[] = [];
  for (let index = 0; index < count; index++) {
    const place = grid?.[index] ?? proposePlace(Object.values(space), tried, random);
    const trial = await attempt(settingsAt(space, place), index + 1);
    trials.push(trial);
    tried.push({ place, loss: trial.loss });
  }
  const best = trials.reduce((leader, trial) => (trial.loss < leader.loss ? trial : leader));
  return { best: withSettings(best.settings), trials };
}
