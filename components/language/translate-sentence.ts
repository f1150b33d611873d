export type SentenceTranslator = (english: string) => string;

interface Template {
  /** The English around the values: one piece more than there are values. */
  pieces: string[];
  translation: string;
}

const ENGLISH_VALUE = /\{\d+\}/;
const TRANSLATED_VALUE = /\{([=#]?)(\d+)\}/g;
const ENGLISH_NUMBER = /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/;
/** A message may list faults one to a line, which zod marks with a cross. Quoted text may span lines. */
const LINE = /(✖ |)((?:[^\n"]+|"[^"]*"|")+)/g;
/** Ends the search in a line of very many clauses. */
const MOST_LOOKUPS = 100;

/** Where a piece next stands outside quotation marks, so that a user's text cannot pass for the sentence's own. */
function nextUnquoted(text: string, piece: string, from: number): number {
  let isQuoted = false;
  let read = from;
  for (let at = text.indexOf(piece, from); at >= 0; at = text.indexOf(piece, at + 1)) {
    for (; read < at; read++) if (text[read] === '"') isQuoted = !isQuoted;
    if (!isQuoted) return at;
  }
  return -1;
}

const hasPrefix = (text: string): boolean => nextUnquoted(text, ": ", 0) >= 0;

/** Each value ends where the next piece is first found. Nothing is tried twice, so the time is linear. */
function valuesIn(text: string, pieces: string[]): string[] | undefined {
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (text.length < first.length + last.length || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  const middle = text.slice(first.length, text.length - last.length);
  const values: string[] = [];
  let from = 0;
  for (const piece of pieces.slice(1, -1)) {
    const end = nextUnquoted(middle, piece, from);
    if (end < 0) return undefined;
    values.push(middle.slice(from, end));
    from = end + piece.length;
  }
  return [...values, middle.slice(from)];
}

/**
 * The core speaks English, to the command line and the API alike. A catalogue maps its templates, with `{0}`, `{1}`…
 * in order for the values, to Turkish. A sentence that matches none is shown as it came. In a translation,
 * - `{0}` is translated in turn if it is a number or a known phrase, such as the cause after a file's name;
 * - `{#0}` must be one of those, which keeps a short template from matching other sentences;
 * - `{=0}` is kept as it is: a code, a coordinate, or text from a user's file.
 */
export function sentenceTranslator(catalogue: Record<string, string>): SentenceTranslator {
  const phrases = new Map(Object.entries(catalogue).filter(([english]) => !ENGLISH_VALUE.test(english)));
  const templates: Template[] = Object.entries(catalogue)
    .filter(([english]) => !phrases.has(english))
    .map(([english, translation]) => ({ pieces: english.split(ENGLISH_VALUE), translation }))
    .sort((a, b) => b.pieces.join("").length - a.pieces.join("").length);
  let lookupsLeft = 0;

  function fill(text: string, { pieces, translation }: Template): string | undefined {
    const values = valuesIn(text, pieces);
    if (!values) return undefined;
    // A prefix that names a file or a place stays in front: it is not part of a value that the Turkish moves.
    if (pieces[0] === "" && hasPrefix(values[0]) && !translation.startsWith("{0}")) return undefined;
    let fits = true;
    const filled = translation.replace(TRANSLATED_VALUE, (_, mark: string, index: string) => {
      const value = values[Number(index)];
      if (mark === "#" && hasPrefix(value) && !pieces.includes(": ")) fits = false;
      const translated = fits && mark !== "=" ? lookUp(value) : undefined;
      if (mark === "#" && translated === undefined) fits = false;
      return translated ?? value;
    });
    return fits ? filled : undefined;
  }

  function lookUp(padded: string): string | undefined {
    const text = padded.trim();
    if (ENGLISH_NUMBER.test(text)) return padded.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
    let translated = phrases.get(text);
    if (translated === undefined && lookupsLeft-- > 0) {
      for (const template of templates) {
        translated = fill(text, template);
        if (translated !== undefined) break;
      }
    }
    const start = padded.indexOf(text);
    return translated && padded.slice(0, start) + translated + padded.slice(start + text.length);
  }

  return (english) =>
    english.replace(LINE, (_, cross: string, line: string) => {
      lookupsLeft = MOST_LOOKUPS;
      return cross + (lookUp(line) ?? line);
    });
}
