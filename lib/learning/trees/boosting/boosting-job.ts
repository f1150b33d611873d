import type { Job } from "@/lib/threads/crew";
import type { GrownTree } from "../tree-model";
import { BlockSearch } from "./block-search";
import { BoosterGrower, type Boosting } from "./booster-grower";
import { normalise } from "./objective";
import { newWorkspace, type Workspace } from "./workspace";

/** A step from 0 up is a round, whose tasks each grow a whole tree. In this one, a task searches a block. */
export const SEARCH_STEP = -1;
/** In this one, a task normalises a batch of rows. */
export const NORMALISE_STEP = -2;
export const BATCH_ROWS = 8192;

/** Grows a round's tree for one output with no help from other threads. */
function loneGrower(boosting: Boosting): (round: number, output: number) => GrownTree {
  const { table, settings, growth } = boosting;
  const space = newWorkspace(table, settings, growth);
  const grower = new BoosterGrower(boosting, space);
  const search = new BlockSearch(table, space, growth === "symmetric");
  const searchBlocks = (): void => {
    for (const block of table.blocks) search.search(block);
  };
  return (round, output) => grower.grow(round, output, searchBlocks);
}

export const boostingJob: Job<{ boosting: Boosting; commonSpace: Workspace }, GrownTree | undefined> = {
  worker: "boosting",
  prepare({ boosting, commonSpace }) {
    const { table, objective, growth } = boosting;
    const commonSearch = new BlockSearch(table, commonSpace, growth === "symmetric");
    let grow: ReturnType<typeof loneGrower> | undefined;
    return (task, step) => {
      if (step === SEARCH_STEP) commonSearch.search(table.blocks[task]);
      else if (step === NORMALISE_STEP) {
        normalise(objective, task * BATCH_ROWS, Math.min(table.rowCount, (task + 1) * BATCH_ROWS));
      } else {
        grow ??= loneGrower(boosting);
        return grow(step, objective.outputs[task]);
      }
    };
  },
};
