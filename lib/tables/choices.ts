// What an analyst may say about a labelled table. Pages and routes import this file.
import { z } from "zod";
import { MODEL_NAMES } from "@/lib/learning/model-names";

export const TABLE_MODELS = ["auto", ...MODEL_NAMES] as const;
export type TableModelName = (typeof TABLE_MODELS)[number];

export const COMPARED_MODELS: TableModelName[] = ["auto", "network", "random-forest", "logistic"];

export const ROLES = ["number", "category", "ignored"] as const;
export type Role = (typeof ROLES)[number];

export const MOST_CLASSES = 50;

export const tableChoices = z.strictObject({
  target: z.string().describe("The column to predict"),
  id: z.string().optional().describe("By default, a column that is named like an id"),
  roles: z.record(z.string(), z.enum(ROLES)).default({}).describe("By column. The others are worked out"),
  group: z.string().optional().describe("Tests hide whole groups of this column, such as towns"),
  badAsMissing: z.boolean().default(false),
  classWeights: z
    .union([z.literal("balanced"), z.array(z.number().positive()).max(MOST_CLASSES)])
    .optional()
    .describe("One for each class, in order"),
});

export type TableChoices = z.infer<typeof tableChoices>;
