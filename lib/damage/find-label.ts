import { labelKey, NOT_ASSESSED, SCALES } from "./scales";

/** A known label, alone or inside a longer text. */
export interface FoundLabel {
  key: string;
  /** The label's own words, as typed. */
  typed: string;
  /** True if other words stand beside it, as in "B12 - Yıkık". */
  embedded: boolean;
}

const LONGEST_LABEL_WORDS = 5;
const LONGEST_TEXT = 200;

/** Words that are about damage wherever they stand, unlike "moderate", "complete" or "orta". */
const ABOUT_DAMAGE = /hasar|enkaz|yik|gocu|gocm|damage|collaps|destr|demoli|affected|tag|placard/;

/** Anywhere near a label, these put it in doubt: "ağır hasarlı değil", "collapsed (partly)". */
const DOUBT =
  /^(degil|olmayan|kismen|kismi|yari|olasi|muhtemel|muhtemelen|supheli|mi|not|partly|partial|partially|half|nearly|almost|possible|possibly|probably|likely|maybe|potential|potentially)$/;

/** Beside a label, these turn it into something else: "az-orta hasarlı", "roof collapsed", "next to collapsed". */
const QUALIFIER =
  /^(yok|haric|disi|cok|veya|ya|yani|yaninda|yanindaki|karsisi|karsisindaki|komsu|bitisik|cati|duvar|riski|az|hafif|orta|agir|acil|no|non|un|without|except|very|near|risk|or|to|next|adjacent|neighbou?r|column|roof|wall|slightly|lightly|moderately|heavily|severely)$/;

/** Words that a layer's name adds to a label without changing it. */
const FILLER = /^(\d+|bina|binalar|yapi|yapilar|konut|konutlar|adet|building|buildings|structure|structures)$/;

function isKnown(key: string): boolean {
  return NOT_ASSESSED.has(key) || SCALES.some(({ ranges }) => ranges.has(key));
}

export function isAboutDamage(key: string): boolean {
  return ABOUT_DAMAGE.test(key);
}

/** As a title, "Damaged buildings" heads a list of many grades. */
export function isVague(label: FoundLabel | null): boolean {
  return label === null || label.key === "damage" || label.key === "damaged";
}

function gradeOf(key: string): string | undefined {
  return SCALES.find(({ ranges }) => ranges.has(key))?.ranges.get(key)?.grade;
}

/** The one label in a text. Null if there is none, if two disagree, or if the words around it cast doubt on it. */
export function findLabel(text: string): FoundLabel | null {
  if (text.length > LONGEST_TEXT || text.includes("?")) return null;
  const whole = labelKey(text);
  if (isKnown(whole)) return { key: whole, typed: text, embedded: false };

  const words = [...text.matchAll(/[\p{L}\p{M}]+|\p{N}+/gu)];
  const keys = words.map(([word]) => labelKey(word));
  const found: (FoundLabel & { at: number })[] = [];
  const others: string[] = [];
  for (let first = 0; first < words.length; ) {
    let end = Math.min(words.length, first + LONGEST_LABEL_WORDS);
    while (end > first && !isKnown(keys.slice(first, end).join(""))) end--;
    const key = keys.slice(first, end).join("");
    // The bare word "damage" names a column or a file far more often than a grade.
    if (end === first || key === "damage") {
      others.push(keys[first++]);
      continue;
    }
    const at = words[first].index;
    found.push({ key, at, typed: text.slice(at, words[end - 1].index + words[end - 1][0].length), embedded: true });
    first = end;
  }
  if (found.length === 0 || others.some((word) => DOUBT.test(word))) return null;

  const [{ key, typed, at }] = found;
  // Forms explain each choice: "Moderate (extensive cracks in walls)".
  const explained = at === 0 && /^\s*\(.*\)$/.test(text.slice(typed.length));
  const rivals = found.filter((other) => gradeOf(other.key) !== gradeOf(key));
  if (explained && !rivals.some((rival) => isAboutDamage(rival.key))) return { key, typed: text, embedded: false };
  if (rivals.length > 0 || others.some((word) => QUALIFIER.test(word))) return null;
  if (others.every((word) => FILLER.test(word))) return { key, typed: text, embedded: false };
  const speaksForItself = isAboutDamage(key) || (NOT_ASSESSED.has(key) && typed.includes(" "));
  return speaksForItself ? { key, typed, embedded: true } : null;
}
