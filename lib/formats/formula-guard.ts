// A spreadsheet runs a CSV cell that starts with one of these signs. An apostrophe in front keeps it text.
// Text that already has such an apostrophe gets one more, so that reading can always take one off.
const NEEDS_GUARD = /^'*[=+\-@\t\r]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/;

export function guardFormula(text: string): string {
  return NEEDS_GUARD.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && NEEDS_GUARD.test(text) ? text.slice(1) : text;
}
