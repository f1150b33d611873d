export type SentenceTranslator = (english: string) => string;

const PLACEHOLDER = /\{(\d+)\}/g;

/**
 * The core speaks English, to the command line and the API alike. A catalogue maps its templates, with `{0}` for each
 * value, to another language. A sentence that matches none is shown as it came.
 */
export function sentenceTranslator(catalogue: Record<string, string>): SentenceTranslator {
  const fixedLength = (template: string): number => template.replace(PLACEHOLDER, "").length;
  const patterns = Object.entries(catalogue)
    .sort(([a], [b]) => fixedLength(b) - fixedLength(a))
    .map(([english, translation]) => {
      const source = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(PLACEHOLDER, "(?<v$1>.*?)");
      return { pattern: new RegExp(`^${source}$`, "s"), translation };
    });
  return function translate(english: string): string {
    for (const { pattern, translation } of patterns) {
      const match = pattern.exec(english);
      // A value may be a sentence of its own, such as the cause after a file's name.
      if (match) return translation.replace(PLACEHOLDER, (_, index) => translate(match.groups?.[`v${index}`] ?? ""));
    }
    return english;
  };
}
