/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few texts, quoted. */
export function listed(texts: string[], most = 8): string {
  const shown = texts.slice(0, most).map((text) => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`);
  return shown.join(", ") + (texts.length > most ? ` and ${(texts.length - most).toLocaleString("en")} more` : "");
}
