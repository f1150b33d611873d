import { InputError } from "@/lib/formats/input-error";
import { seededRandom } from "@/lib/numerics/random";
import { take, takeTarget } from "../dataset";
import {
  type Areas,
  groupFolds,
  type Split,
  splitWithin,
  stratifiedFolds,
  stratifiedHoldOut,
  stratifiedSample,
} from "../evaluation/splits";
import type { Target } from "../learner";
import { MOST_CHOOSING_ROWS } from "../voting";

export const FOLD_COUNT = 5;
const FEWEST_ROWS = 25;

/** `choosing` splits the training rows again, so that settings and members are chosen without the test rows. */
export interface Test extends Split {
  choosing: Split;
}

export interface TestPlan {
  random: Test;
  /** Of the random test's training rows. */
  folds: Split[];
  areas: Test[];
}

export function planTests(target: Target, { squares }: Areas, crossValidate: boolean, seed: number): TestPlan {
  if (squares.length < FEWEST_ROWS) {
    throw new InputError(`A comparison needs at least ${FEWEST_ROWS} labelled rows, and there are ${squares.length}.`);
  }
  const random = seededRandom(seed);
  const withChoosing = (split: Split, byArea: boolean): Test => {
    const rows = take(split.train, stratifiedSample(takeTarget(target, split.train), MOST_CHOOSING_ROWS, random));
    const [ofAreas] = byArea ? evenestFirst(groupFolds(take(squares, rows), FOLD_COUNT, random)) : [];
    const inner = ofAreas ?? stratifiedFolds(takeTarget(target, rows), FOLD_COUNT, random)[0];
    return { ...split, choosing: splitWithin(rows, inner) };
  };

  const holdOut = stratifiedHoldOut(target, 1 / FOLD_COUNT, random);
  const areaSplits = evenestFirst(groupFolds(squares, FOLD_COUNT, random)).filter(
    ({ train }) => train.length >= FOLD_COUNT,
  );
  const plan = { random: withChoosing(holdOut, false), areas: areaSplits.map((split) => withChoosing(split, true)) };
  if (!crossValidate) return { ...plan, folds: [], areas: plan.areas.slice(0, 1) };
  const folds = stratifiedFolds(takeTarget(target, holdOut.train), FOLD_COUNT, random);
  return { ...plan, folds: folds.map((fold) => splitWithin(holdOut.train, fold)) };
}

/** One city can fill more than a fold. Where only one fold is used, it is the nearest to a fifth of the rows. */
function evenestFirst(splits: Split[]): Split[] {
  const excess = ({ train, test }: Split): number => Math.abs(test.length * (FOLD_COUNT - 1) - train.length);
  return splits.toSorted((a, b) => excess(a) - excess(b));
}
