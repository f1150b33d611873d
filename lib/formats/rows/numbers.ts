const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/** "1,234" and "1.234" are a little over one in some countries, and over a thousand in others. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

const [ZERO, POINT, MINUS] = Buffer.from("0.-");
/** Up to this many digits, a whole number and a power of ten are both exact, so their quotient is rightly rounded. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** A number as programs write it, from a stretch of text, or NaN. Short ones are read in place, which is faster. */
export function plainNumber(text: string, from = 0, to = text.length): number {
  const negative = text.charCodeAt(from) === MINUS;
  let whole = 0;
  let digits = 0;
  let beforePoint = -1;
  let at = negative ? from + 1 : from;
  for (; at < to; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      whole = 10 * whole + digit;
      digits++;
    } else if (digit === POINT - ZERO && beforePoint < 0) beforePoint = digits;
    else break;
  }
  if (at === to && digits > 0 && digits <= EXACT_DIGITS) {
    return (negative ? -whole : whole) / POWERS_OF_TEN[beforePoint < 0 ? 0 : digits - beforePoint];
  }
  const stretch = text.slice(from, to);
  return PLAIN.test(stretch) ? Number(stretch) : Number.NaN;
}

/** A number with either decimal mark and any grouping, or NaN. A single mark is taken as decimal. */
export function parseNumber(text: string): number {
  const plain = plainNumber(text);
  if (!Number.isNaN(plain)) return plain;
  const bare = text
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/^'|(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
  const pointed = bare.replace(",", ".");
  if (PLAIN.test(pointed)) return Number(pointed);
  if (GROUPED_BY_COMMAS.test(bare)) return Number(bare.replaceAll(",", ""));
  if (GROUPED_BY_POINTS.test(bare)) return Number(bare.replaceAll(".", "").replace(",", "."));
  return Number.NaN;
}

/** Reads the numbers of one column. "1.234" is in the thousands if the file's decimal mark is seen to be the comma. */
export function numberReader(texts: string[], fileMarks: Set<string>): (text: string) => number {
  const marks = new Set(fileMarks);
  for (const text of texts) {
    const mark = EITHER_WAY.test(text) ? undefined : text.match(/^[+-]?\d*([.,])\d+$/)?.[1];
    if (mark) marks.add(mark);
  }
  return (text) => {
    const mark = text.match(EITHER_WAY)?.[1];
    return mark && marks.size > 0 && !marks.has(mark) ? Number(text.replace(mark, "")) : parseNumber(text);
  };
}

const SEXAGESIMAL =
  /^([NSEWKGDB])?\s*(-)?(\d+(?:[.,]\d+)?)\s*(?:[°º˚]\s*(?:(\d+(?:[.,]\d+)?)\s*['′’]?\s*(?:(?<=['′’]\s*)(\d+(?:[.,]\d+)?)\s*(?:["″”]|'')?)?)?)?\s*([NSEWKGDB])?$/i;

/** Also reads 37°34'16"N, with English or Turkish (K, G, D, B) compass letters. */
export function parseCoordinate(text: string): number {
  const number = parseNumber(text);
  const parts = Number.isNaN(number) && text.length < 40 && text.match(SEXAGESIMAL);
  if (!parts) return number;
  const [degrees, minutes, seconds] = parts.slice(3, 6).map((part) => parseNumber(part ?? "0"));
  const negative = parts[2] || /[SWGB]/i.test(parts[1] ?? parts[6] ?? "");
  return minutes < 60 && seconds <= 60 ? (negative ? -1 : 1) * (degrees + minutes / 60 + seconds / 3600) : Number.NaN;
}

/** How programs and people write "no value". */
export function isMissing(text: string): boolean {
  return /^(|-+|[–—?]|none|null|nan|na|n\/a|#n\/a|#yok|unknown|yok|bilinmiyor)$/i.test(text);
}
