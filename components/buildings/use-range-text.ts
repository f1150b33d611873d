import { useFormatter, useTranslations } from "use-intl";
import type { Range } from "@/lib/screening/official-score";

/** "45", or "−20 to 45". */
export function useRangeText(): (range: Range) => string {
  const t = useTranslations("tables");
  const format = useFormatter();
  const spell = (points: number): string => format.number(points).replace("-", "−");
  return ({ low, high }) => (low === high ? spell(low) : t("range", { low: spell(low), high: spell(high) }));
}
