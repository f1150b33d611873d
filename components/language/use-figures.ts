import { useFormatter, useTranslations } from "use-intl";
import { roundToKnown } from "@/lib/maps/headline";
import type { Interval } from "@/lib/maps/map-data";

export interface Figures {
  count(value: number): string;
  /** Rounded to what an estimate can know. */
  rough(value: number): string;
  /** Rounded outwards. */
  interval(interval: Interval): string;
  /** Never 0% or 100% unless it is exactly that. */
  share(fraction: number): string;
  decimal(value: number, digits: number): string;
  moment(iso: string): string;
  day(time: string | number): string;
}

export function useFigures(): Figures {
  const format = useFormatter();
  const t = useTranslations("common");
  const count = (value: number): string => format.number(Math.round(value));
  const percent = (fraction: number): string => format.number(fraction, { style: "percent" });
  return {
    count,
    rough: (value) => count(roundToKnown(value)),
    interval: ([low, high]) =>
      `${count(roundToKnown(low, Math.floor))}–${count(roundToKnown(high, Math.ceil, (low + high) / 2))}`,
    share(fraction) {
      if (fraction > 0 && fraction < 0.005) return t("under", { value: percent(0.01) });
      return fraction < 1 && fraction >= 0.995 ? t("over", { value: percent(0.99) }) : percent(fraction);
    },
    decimal: (value, digits) => format.number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits }),
    moment: (iso) =>
      format.dateTime(new Date(iso), {
        day: "numeric",
        month: "short",
        year: "numeric",
        hour: "2-digit",
        minute: "2-digit",
        hourCycle: "h23",
        timeZoneName: "short",
      }),
    day: (time) => format.dateTime(new Date(time), { dateStyle: "medium", timeZone: "UTC" }),
  };
}
