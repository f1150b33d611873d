import { foldText } from "@/lib/damage/fold-text";
import type { ReadOptions } from "../reading";

export type DateOrder = NonNullable<ReadOptions["dateOrder"]>;

export const DAY_MS = 86_400_000;
/** Day 0 of Excel's calendar, allowing for the 29 February 1900 that it believes in. */
export const EXCEL_EPOCH_MS = Date.UTC(1899, 11, 30);

const MONTHS = [
  "jan|oca",
  "feb|sub",
  "mar",
  "apr|nis",
  "may",
  "jun|haz",
  "jul|tem",
  "aug|agu",
  "sep|eyl",
  "oct|eki",
  "nov|kas",
  "dec|ara",
].map((starts) => new RegExp(`^(${starts})`));
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun|pazar|sali|carsamba|persembe|cuma)[a-z]*/;
const CLOCK =
  /(?:T|\s|^)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]\.?m\.?|ÖÖ|ÖS)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?=\s|$)/i;

function dayMs(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : Number.NaN;
}

/** Excel's serial days, 20230209, and Unix time in seconds or milliseconds. Their ranges do not overlap. */
function numberMs(number: number): number {
  if (number > 20_000 && number < 80_000) return EXCEL_EPOCH_MS + Math.round((number * DAY_MS) / 1000) * 1000;
  if (number > 19_000_000 && number < 22_000_000)
    return dayMs(Math.floor(number / 1e4), Math.floor(number / 100) % 100, number % 100);
  if (number > 3e8 && number < 5e9) return number * 1000;
  return number > 3e11 && number < 5e12 ? number : Number.NaN;
}

function calendarMs(text: string, order: DateOrder): number {
  const parts =
    foldText(text)
      .replace(WEEKDAY, "")
      .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
      .match(/\d+|[a-z]+/g) ?? [];
  if (parts.length !== 3) return Number.NaN;
  const word = parts.find((part) => /[a-z]/.test(part));
  const [first, second, third] = parts.filter((part) => part !== word).map(Number);
  if (word) {
    const month = MONTHS.findIndex((starts) => starts.test(word)) + 1;
    return first > 31 ? dayMs(first, month, second) : dayMs(second, month, first);
  }
  if (first > 31) return dayMs(first, second, third);
  return order === "day-first" ? dayMs(third, second, first) : dayMs(third, first, second);
}

function clockMs([, hours, minutes, seconds = "0", half, sign, zoneHours = "0", zoneMinutes = "0"]: string[]): number {
  if (Number(hours) > 24 || Number(minutes) > 59) return Number.NaN;
  const hour = half ? (Number(hours) % 12) + (/^(p|ÖS)/i.test(half) ? 12 : 0) : Number(hours);
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return Math.round(((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds.replace(",", "."))) * 1000);
}

/** Milliseconds since 1970, or NaN. A time without a zone is taken as UTC, so that every machine reads it alike. */
export function parseDate(text: string, order: DateOrder = "day-first"): number {
  if (text.length > 60) return Number.NaN;
  if (/^\d+([.,]\d+)?$/.test(text)) return numberMs(Number(text.replace(",", ".")));
  const clock = text.match(CLOCK);
  const calendar = clock ? text.replace(clock[0], " ") : text;
  const iso = calendar.match(/^(\d{4})-(\d\d)-(\d\d) ?$/);
  return (
    (iso ? dayMs(Number(iso[1]), Number(iso[2]), Number(iso[3])) : calendarMs(calendar, order)) +
    (clock ? clockMs(clock) : 0)
  );
}
