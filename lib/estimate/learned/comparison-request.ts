// The page, the API and the command all ask in this form.
import { z } from "zod";
import type { Comparison } from "@/lib/learning/comparison/comparison";
import { DEFAULT_MODELS, MODEL_NAMES } from "@/lib/learning/model-names";

export const comparisonRequest = z.strictObject({
  models: z.array(z.enum(MODEL_NAMES)).min(1).max(MODEL_NAMES.length).default(DEFAULT_MODELS),
  asPublished: z.boolean().default(false),
  /** Left out, it is done as published and wherever the survey is small. */
  crossValidate: z.boolean().optional(),
  clipOutliers: z.boolean().optional(),
  voting: z.enum(["soft", "hard"]).optional(),
  balance: z.enum(["weights", "oversample"]).optional(),
  tuning: z.enum(["grid", "tpe"]).optional(),
});

export type ComparisonRequest = z.output<typeof comparisonRequest>;

/** Its classes are grades. */
export interface ModelComparison extends Comparison {
  asPublished: boolean;
  /** No undamaged building was among them, so every score is of "grade, if damaged". */
  ifDamaged: boolean;
  seed: number;
}
