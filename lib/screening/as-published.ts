// The publication's own order of work, which leaks twice: copies of one building land on both sides of the split, and
// the set that scores the ensemble has also chosen it.
import { takeRows } from "@/lib/learning/dataset";
import { regressionReport } from "@/lib/learning/evaluation/metrics";
import { stratifiedFolds, stratifiedHoldOut } from "@/lib/learning/evaluation/splits";
import type { Dataset, Run } from "@/lib/learning/learner";
import { fitModel, type Model } from "@/lib/learning/model";
import { oversampledRows } from "@/lib/learning/preparation/balancing";
import { quietly } from "@/lib/learning/runs";
import { quantitiesOf } from "@/lib/learning/targets";
import { seededRandom } from "@/lib/numerics/random";
import { bestFour, fitEnsemble, predictRisk, SEARCH_FOLDS, searchGrids } from "./ensemble";
import type { LabelledBuildings } from "./labelled-buildings";
import type { RegressorName } from "./regressors";
import { riskFeatures } from "./risk-features";
import { riskReport } from "./risk-report";

const TEST_SHARE = 0.2;

export interface LeakyScores {
  members: RegressorName[];
  r2: number;
  externalAccuracy: number | null;
}

export async function trainAsPublished(
  whole: Dataset,
  external: LabelledBuildings | null,
  run: Run,
): Promise<{ model: Model; leaky: LeakyScores }> {
  const random = seededRandom(run.seed);
  const copied = takeRows(whole, oversampledRows(whole, random));
  const split = stratifiedHoldOut(copied.target, TEST_SHARE, random);
  const [train, test] = [takeRows(copied, split.train), takeRows(copied, split.test)];
  const candidates = await searchGrids(train, stratifiedFolds(train.target, SEARCH_FOLDS, random), undefined, run);

  const scoresOf = async (model: Model): Promise<Omit<LeakyScores, "members">> => ({
    r2: regressionReport(quantitiesOf(test), await predictRisk(model, test.table, run)).r2,
    externalAccuracy:
      external && riskReport(external, await predictRisk(model, riskFeatures(external.answers), run)).accuracy,
  });
  const losses: number[] = [];
  for (const { member } of candidates) {
    const { r2, externalAccuracy } = await scoresOf(await fitModel(member, train, quietly(run)));
    losses.push(-(externalAccuracy ?? r2));
  }
  const chosen = bestFour(candidates, losses);
  const model = await fitEnsemble(chosen, train, undefined, quietly(run));
  return { model, leaky: { members: chosen.map(({ name }) => name), ...(await scoresOf(model)) } };
}
