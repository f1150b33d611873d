import type { Learner } from "./learner";
import { repeatRow } from "./probabilities";
import { meanTarget } from "./targets";

/** The baseline: the same class shares, or the same mean, for every row. */
export const majority: Learner<object, Float64Array> = {
  tasks: ["classification", "regression"],
  defaults: {},
  fit: async (data) => meanTarget(data),
  predict: async (mean, table) => repeatRow(mean, table.rowCount),
};
