import { sum } from "@/lib/numerics/vectors";
import {
  bestOf,
  combineVotes,
  ENSEMBLE_SIZE,
  type MemberName,
  type VotingMethod,
  type VotingSettings,
} from "../voting";
import type { Answer, Attempt } from "./attempt";

/** In each test the best three, as its own training rows ranked them, vote with the predictions that they made. */
export function ensembleAttempt(attempts: Attempt[], classCount: number, method: VotingMethod): Attempt {
  const best = (answers: Answer[]): number[] =>
    bestOf(
      [...answers.keys()],
      answers.map(({ choosingLoss }) => choosingLoss),
      ENSEMBLE_SIZE,
    );
  const vote = (answers: Answer[]): Answer => {
    const chosen = best(answers).map((index) => answers[index]);
    const settings: Partial<VotingSettings> = {
      candidates: chosen.map(({ recipe }) => ({ learner: recipe.learner as MemberName, settings: recipe.settings })),
      method,
    };
    const predictions = combineVotes(
      chosen.map((answer) => answer.predictions),
      classCount,
      method,
    );
    return { recipe: { ...chosen[0].recipe, learner: "voting", settings }, predictions, choosingLoss: 0 };
  };

  const onRandom = attempts.map(({ random }) => random);
  const members = best(onRandom).map((index) => attempts[index]);
  const total = (key: "fitSeconds" | "predictSeconds" | "sizeBytes"): number =>
    sum(members.map(({ details }) => details[key]));
  return {
    random: vote(onRandom),
    folds: members[0].folds.map((_, fold) =>
      combineVotes(
        members.map(({ folds }) => folds[fold]),
        classCount,
        method,
      ),
    ),
    areas: members[0].areas.map((_, test) => vote(attempts.map(({ areas }) => areas[test]))),
    details: {
      fitSeconds: total("fitSeconds"),
      predictSeconds: total("predictSeconds"),
      sizeBytes: total("sizeBytes"),
      learningCurve: [],
      importance: null,
      shap: null,
      trials: [],
      notes:
        method === "hard" ? ["A hard vote gives shares of votes, not probabilities, so its log loss is poor."] : [],
    },
  };
}
