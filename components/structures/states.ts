import { useCallback } from "react";
import { useTranslations } from "use-intl";
import { GRADE_COLOURS } from "@/lib/damage/palette";

/** The map's palette, from "no damage" to the worst of `stateCount` states. */
export function stateColour(state: number, stateCount: number): string {
  return GRADE_COLOURS[Math.round((state * Math.max(4, stateCount - 1)) / (stateCount - 1))];
}

/** Translates the built-in names of states and inputs, and leaves an analyst's own as they are. */
export function useTerm(): (name: string) => string {
  const t = useTranslations("structures.terms");
  return useCallback((name) => (/^[\w ]+$/.test(name) && t.has(name as "Slight") ? t(name as "Slight") : name), [t]);
}
