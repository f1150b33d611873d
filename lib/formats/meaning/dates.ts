import type { Field } from "../rows/field";
import { byName, leafKey } from "../rows/field-key";
import { isMissing } from "../rows/numbers";
import type { Rows } from "../rows/rows";
import { chosenField } from "./chosen-field";
import { type DateOrder, parseDate } from "./parse-date";
import { listed } from "./wording";

const DATE_NAMES = [
  /^(surveyed|inspected|assessed|observed) (at|on)$|\b(survey|inspection|assessment|visit|tespit|inceleme|ziyaret) ?(date|time|tarihi?|tar|zamani)\b|^date of (survey|inspection|assessment|visit)/,
  /^(date|tarih|tarihi|date ?time|tarih saat|(src|source|sensor|image) date?|sensor da)$/,
  /^(start|end|today|time|timestamp|zaman damgasi|when)$/,
  /\b(date|tarih|tarihi)\b|^(submission time|created at)$/,
];
const OF_ANOTHER_EVENT =
  /\b(construction|built|build|yapim|insaat|ruhsat|permit|event|deprem|earthquake|birth|dogum|demolition|yikim|ext)\b|^start date$/;

/** Which way round the day and month are, or undefined if nothing in the column tells. */
function orderOf(texts: string[]): DateOrder | undefined {
  const pairs = texts.flatMap((text) => {
    const [, first, mark, second] = text.match(/(?<![\d./-])(\d\d?)([./-])(\d\d?)\2\d\d/) ?? [];
    return mark ? { first: Number(first), mark, second: Number(second) } : [];
  });
  const dayFirst = pairs.some(({ first }) => first > 12);
  const monthFirst = pairs.some(({ second }) => second > 12);
  if (dayFirst !== monthFirst) return dayFirst ? "day-first" : "month-first";
  // No country writes the month first with full stops.
  return pairs.every(({ first, mark, second }) => mark === "." || first === second) ? "day-first" : undefined;
}

interface Dates {
  surveyedAt: Float64Array;
  field: Field | undefined;
  /** True if the dates were left out because the day cannot be told from the month. */
  ambiguous: boolean;
}

function holdsDates({ name, values }: Field): boolean {
  const readable = (text: string): boolean =>
    !Number.isNaN(parseDate(text)) || !Number.isNaN(parseDate(text, "month-first"));
  return !OF_ANOTHER_EVENT.test(leafKey(name)) && values.slice(0, 100).some(readable);
}

export function datesOf(rows: Rows, accepted: Uint32Array, free: Field[]): Dates {
  const surveyedAt = new Float64Array(accepted.length).fill(Number.NaN);
  const field = chosenField(rows, "dateField") ?? byName(free, ...DATE_NAMES).find(holdsDates);
  if (!field) return { surveyedAt, field, ambiguous: false };

  const order = rows.options.dateOrder ?? orderOf(field.values);
  if (!order) {
    const example = field.values.find((text) => parseDate(text) !== parseDate(text, "month-first") && text);
    rows.warnings.add(
      `The dates in "${field.name}" were left out, because the day cannot be told from the month in "${example}". Say which comes first.`,
    );
    return { surveyedAt, field: undefined, ambiguous: true };
  }
  const times = field.values.map((text) => parseDate(text, order));
  const codes = field.codesOf(accepted);
  const unread = new Set<string>();
  for (let at = 0; at < codes.length; at++) {
    surveyedAt[at] = times[codes[at]];
    if (codes[at] > 0 && Number.isNaN(surveyedAt[at]) && !isMissing(field.values[codes[at]]))
      unread.add(field.values[codes[at]]);
  }
  if (unread.size > 0) rows.warnings.add(`Left out of "${field.name}", as they are not dates: ${listed([...unread])}.`);
  return { surveyedAt, field, ambiguous: false };
}
