// Turkish letters as they arrive after a trip through a program that took the text for Western European.
const GARBLED: Record<string, string> = {
  "Ä±": "i",
  "Ä°": "i",
  ÄŸ: "g",
  Äž: "g",
  ý: "i",
  Ý: "i",
  þ: "s",
  Þ: "s",
  ð: "g",
  Ð: "g",
};
const GARBLED_LETTERS = new RegExp(Object.keys(GARBLED).join("|"), "g");

/** Lower-case words without accents or punctuation, so that "AĞIR_HASARLI" and "Agir hasarli" compare equal. */
export function foldText(text: string): string {
  return text
    .replace(GARBLED_LETTERS, (letter) => GARBLED[letter])
    .normalize("NFKD")
    .replace(/\p{M}|\p{Cf}/gu, "")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
