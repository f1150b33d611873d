// What an analyst may say about a screening table. Pages and routes import this file.
import { z } from "zod";
import { PARAMETERS } from "./vocabulary";

export const screeningChoices = z.strictObject({
  id: z.string().optional().describe("By default, a column that is named like an id"),
  columns: z
    .partialRecord(z.enum(PARAMETERS), z.string())
    .default({})
    .describe('The column of a parameter, or "" for none. The others are found by name'),
  badAsMissing: z.boolean().default(false),
});

export type ScreeningChoices = z.infer<typeof screeningChoices>;
