// The default for any table. Its choices are made on the rows that it is given to train on.
import { properLoss } from "@/lib/learning/evaluation/metrics";
import { stratifiedFolds } from "@/lib/learning/evaluation/splits";
import { lossesOf, predictUnseen } from "@/lib/learning/evaluation/validation";
import type { Dataset, FeatureTable, Run } from "@/lib/learning/learner";
import type { Recipe } from "@/lib/learning/model";
import { stepOf } from "@/lib/learning/runs";
import { outputCount } from "@/lib/learning/targets";
import { combineVotes, type Member } from "@/lib/learning/voting";
import { seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";

/** From here on boosting is used alone: trying the others would take most of the time. */
const LARGE_ROWS = 20_000;
const ROWS_A_LEAF = 1500;
/** Enough held-back rows to tell when to stop. */
const STOPPING_ROWS = 5000;
const COLUMNS_A_TREE = 25;
const FOLD_COUNT = 4;

function boosting({ rowCount, features }: FeatureTable): Member {
  return {
    learner: "boosted-leafwise",
    settings: {
      rounds: 1000,
      patience: 12,
      validationShare: Math.min(0.15, STOPPING_ROWS / rowCount),
      learningRate: 0.08,
      maxLeaves: Math.round(Math.min(Math.max(rowCount / ROWS_A_LEAF, 8), 64)),
      minLeafRows: Math.round(Math.min(Math.max(rowCount / 100, 2), 40)),
      featureShare: rowCount < LARGE_ROWS ? 0.7 : Math.min(1, Math.max(0.2, COLUMNS_A_TREE / features.length)),
      l2: 10,
    },
  };
}

/** For a small table, whichever mean of boosting, a forest and logistic regression has the least cross-validated log loss. */
export async function automaticRecipe(data: Dataset, run: Run): Promise<Recipe> {
  const { rowCount } = data.table;
  if (rowCount >= LARGE_ROWS) return boosting(data.table);
  const members: Member[] = [
    boosting(data.table),
    { learner: "random-forest", settings: { minLeafRows: 3 } },
    { learner: "logistic" },
  ];
  const folds = stratifiedFolds(data.target, FOLD_COUNT, seededRandom(run.seed));
  const unseen = new Map<Member, Float64Array[]>();
  for (const [at, member] of members.entries()) {
    unseen.set(member, await predictUnseen(member, data, folds, stepOf(run, at, members.length)));
  }
  const trials = Array.from({ length: 2 ** members.length - 1 }, (_, subset) => {
    const candidates = members.filter((_, at) => (subset + 1) & (1 << at));
    const votes = folds.map((_, fold) =>
      combineVotes(
        candidates.flatMap((member) => unseen.get(member)?.[fold] ?? []),
        outputCount(data.target),
        "soft",
      ),
    );
    return { candidates, loss: sum(lossesOf(data, folds, votes, properLoss)) };
  });
  const { candidates } = trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best));
  return { learner: "voting", settings: { candidates, size: candidates.length } };
}
