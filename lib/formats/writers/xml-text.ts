export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

/** XML cannot hold most control characters, even escaped, so they become the replacement character. */
export function xmlText(text: string): string {
  return text.replace(/[&<>"]|[^\t\n -\ufffd]/g, (sign) => ESCAPES[sign] ?? "\ufffd");
}
