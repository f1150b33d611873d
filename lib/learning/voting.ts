import { InputError } from "@/lib/formats/input-error";
import { seededRandom } from "@/lib/numerics/random";
import { addScaled } from "@/lib/numerics/vectors";
import { takeRows } from "./dataset";
import { accuracy, type Loss, properLoss } from "./evaluation/metrics";
import { stratifiedHoldOut, stratifiedSample } from "./evaluation/splits";
import type { Dataset, Learner, Run } from "./learner";
import { type LearnerName, PUBLISHED_MODELS } from "./model-names";
import { likeliestClass } from "./probabilities";
import { stepOf } from "./runs";
import { outputCount } from "./targets";

export type AnyLearner = Learner<object, unknown>;
export type MemberName = Exclude<LearnerName, "voting">;

export interface Member {
  learner: MemberName;
  /** Changes to its defaults. */
  settings?: object;
}

/** "soft" averages probabilities or quantities. "hard" counts each member's likeliest class. */
export type VotingMethod = "soft" | "hard";

export interface VotingSettings {
  candidates: Member[];
  /** How many of the best candidates vote. */
  size: number;
  method: VotingMethod;
}

interface VotingState {
  members: { learner: MemberName; state: unknown }[];
  method: VotingMethod;
  outputs: number;
}

export const ENSEMBLE_SIZE = 3;
/** Choices between models are made on at most this many training rows, a fifth of them held back. */
export const MOST_CHOOSING_ROWS = 25_000;
/** In a hard vote the probabilities weigh this much, which settles a tie and nothing else. */
const TIE_BREAK = 1e-3;

/** Members are ranked by accuracy, as in the publication, or by squared error. */
export const rankingLoss: Loss = (target, predictions) =>
  target.task === "classification" ? 1 - accuracy(target.labels, predictions) : properLoss(target, predictions);

export function bestOf<Candidate>(candidates: Candidate[], losses: number[], count: number): Candidate[] {
  const order = [...candidates.keys()].sort((a, b) => losses[a] - losses[b]);
  return order.slice(0, count).map((at) => candidates[at]);
}

export function combineVotes(votes: Float64Array[], outputs: number, method: VotingMethod): Float64Array {
  const combined = new Float64Array(votes[0].length);
  const softShare = method === "hard" && outputs > 1 ? TIE_BREAK : 1;
  for (const vote of votes) {
    addScaled(combined, softShare / votes.length, vote);
    for (let row = 0; softShare < 1 && row < vote.length / outputs; row++) {
      combined[row * outputs + likeliestClass(vote, outputs, row)] += (1 - softShare) / votes.length;
    }
  }
  return combined;
}

export function votingAmong(pool: Record<MemberName, AnyLearner>): Learner<VotingSettings, VotingState> {
  const fitMember = ({ learner, settings }: Member, data: Dataset, run: Run): Promise<unknown> =>
    pool[learner].fit(data, { ...pool[learner].defaults, ...settings }, run);

  async function choose(candidates: Member[], size: number, data: Dataset, run: Run): Promise<Member[]> {
    if (candidates.length <= size) return candidates;
    const random = seededRandom(run.seed);
    const sample = takeRows(data, stratifiedSample(data.target, MOST_CHOOSING_ROWS, random));
    const { train, test } = stratifiedHoldOut(sample.target, 0.2, random);
    if (test.length === 0) return candidates.slice(0, size);
    const [shown, hidden] = [takeRows(sample, train), takeRows(sample, test)];
    const losses: number[] = [];
    for (const [index, candidate] of candidates.entries()) {
      const state = await fitMember(candidate, shown, stepOf(run, 2 * index, 2 * candidates.length));
      const predictions = pool[candidate.learner].predict(
        state,
        hidden.table,
        stepOf(run, 2 * index + 1, 2 * candidates.length),
      );
      losses.push(rankingLoss(hidden.target, await predictions));
    }
    return bestOf(candidates, losses, size);
  }

  return {
    tasks: ["classification", "regression"],
    defaults: { candidates: PUBLISHED_MODELS.map((learner) => ({ learner })), size: ENSEMBLE_SIZE, method: "soft" },

    async fit(data, { candidates, size, method }, run) {
      const able = candidates.filter(({ learner }) => pool[learner].tasks.includes(data.target.task));
      if (able.length === 0 || !(size >= 1)) throw new InputError("An ensemble needs at least one member.");
      const chosen = await choose(able, size, data, stepOf(run, 0, size + 1));
      const members: VotingState["members"] = [];
      for (const [index, member] of chosen.entries()) {
        const state = await fitMember(member, data, stepOf(run, index + 1, chosen.length + 1));
        members.push({ learner: member.learner, state });
      }
      return { members, method, outputs: outputCount(data.target) };
    },

    async predict({ members, method, outputs }, table, run) {
      const votes: Float64Array[] = [];
      for (const [index, { learner, state }] of members.entries()) {
        votes.push(await pool[learner].predict(state, table, stepOf(run, index, members.length)));
      }
      return combineVotes(votes, outputs, method);
    },
  };
}
