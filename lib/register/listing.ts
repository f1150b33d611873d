import type { BuildingTable, Label } from "@/lib/damage/buildings";
import type { Grade, Source } from "@/lib/damage/grades";
import { InputError } from "@/lib/formats/input-error";

export const DEFAULT_MATCH_M = 15;
export const MAX_MATCH_M = 100;

/** One survey or inventory, with what the analyst said about it. */
export interface Listing {
  table: BuildingTable;
  role: "inventory" | Source;
  /** The grades that the list could hold. */
  listedGrades: Grade[];
  /** For rows with no date of their own. Milliseconds since 1970, or NaN. */
  surveyedAt: number;
  /** Its ids come from the register of buildings that other files use too. */
  idsAreRegister: boolean;
  /** How near a building of an earlier list must be to be the same one. 0 says that these are other buildings. */
  matchWithinM: number;
}

export function checkListedGrades(fileName: string, labels: Label[], listedGrades: Grade[]): void {
  const unlisted = labels.find(({ range, count }) => range && count > 0 && !listedGrades.includes(range.grade));
  if (unlisted)
    throw new InputError(`${fileName} has rows labelled "${unlisted.text}", a grade that it is said not to list.`);
}

export function surveyTime({ table, surveyedAt }: Listing, row: number): number {
  return Number.isNaN(table.surveyedAt[row]) ? surveyedAt : table.surveyedAt[row];
}

export function isBlock({ table, role }: Listing, row: number): boolean {
  return role !== "inventory" && table.blockRadiusM[row] > 0;
}
