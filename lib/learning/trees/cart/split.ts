import type { Random } from "@/lib/numerics/random";

/** The best split of a node so far. No column is -1. */
export class Split {
  column = -1;
  score = -1;
  leftWeight = 0;
  missingLeft = false;
  /** The highest key that goes left, and the lowest that may go right. */
  cut = 0;
  nextKey = 0;
}

/** Tries to improve on the best split, with the column whose keys the node sample has gathered. */
export type Splitter = (column: number, random: Random) => void;
