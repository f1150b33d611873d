import type { Job } from "@/lib/threads/crew";
import type { GrownTree } from "../tree-model";
import { blockSearch } from "./block-search";
import { BoosterGrower, type Boosting } from "./booster-grower";
import { normaliser } from "./objective";
import type { Workspace } from "./workspace";

/** A step from 0 up is a round, whose tasks each grow a whole tree. In this one, a task searches a block for seat 0. */
export const SEARCH_STEP = -1;
/** In this one, a task normalises a batch of rows. */
export const NORMALISE_STEP = -2;
export const BATCH_ROWS = 8192;

interface Input {
  boosting: Boosting;
  space: Workspace;
  seatsTaken: Int32Array;
}

interface Hand {
  grow: BoosterGrower["grow"];
  work(task: number, step: number): GrownTree | undefined;
}

/** One thread's part. The first to be made has seat 0. */
export function boostingHand({ boosting, space, seatsTaken }: Input): Hand {
  const { table, objective, growth } = boosting;
  const seat = Atomics.add(seatsTaken, 0, 1);
  const search = blockSearch(table, space, growth === "symmetric");
  const normalise = normaliser(objective);
  let grower: BoosterGrower | undefined;
  const grow: Hand["grow"] = (round, output, searchBlocks) => {
    grower ??= new BoosterGrower(boosting, space, seat);
    return grower.grow(round, output, searchBlocks);
  };
  const searchAlone = (): void => {
    for (let block = 0; block < table.blocks.length; block++) search(block, seat);
  };
  const work: Hand["work"] = (task, step) => {
    if (step >= 0) return grow(step, objective.outputs[task], searchAlone);
    if (step === SEARCH_STEP) search(task, 0);
    else normalise(task * BATCH_ROWS, Math.min(table.rowCount, (task + 1) * BATCH_ROWS));
  };
  return { grow, work };
}

export const boostingJob: Job<Input, GrownTree | undefined> = {
  worker: "boosting",
  prepare: (input) => boostingHand(input).work,
};
