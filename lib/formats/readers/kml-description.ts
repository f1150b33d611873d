import { decodeHTML } from "entities/decode";

export interface Description {
  pairs: [name: string, value: string][];
  /** Whatever is not a pair. */
  rest: string;
}

const TAG = /<(\/?)([a-z][a-z\d]*)\b[^<>]*>|<![^<>]*>/gi;
const LINE_TAGS = new Set(["br", "tr", "p", "li", "div", "table", "dt", "hr", "h1", "h2", "h3", "h4"]);
const CELL_TAGS = new Set(["td", "th", "dd"]);
const HIDDEN_TAGS = new Set(["script", "style", "title"]);
const PAIR = /^(\p{L}[^:=]{0,59}?|_\w{1,59}) ?[:=](?!\/\/) ?(.*)$/u;

function plain(text: string): string {
  const trimmed = (text.includes("&") ? decodeHTML(text) : text).trim();
  // ArcGIS writes an empty value this way.
  return trimmed === "<Null>" ? "" : trimmed.replace(/\s{2,}|[^\S ]/g, " ");
}

/** The visible text as lines of cells. It does not build the document: real descriptions are seldom valid HTML. */
function linesOf(html: string): string[][] {
  const lines: string[][] = [];
  let cells: string[] = [];
  let text = "";
  let inCell = false;
  let hidden = false;
  const endLine = (): void => {
    if (inCell) cells.push(plain(text));
    else if (text.trim()) for (const line of text.split("\n")) lines.push([plain(line)]);
    if (cells.length > 0) lines.push(cells);
    cells = [];
    text = "";
    inCell = false;
  };

  let from = 0;
  for (let tag = TAG.exec(html); tag; tag = TAG.exec(html)) {
    if (!hidden) text += html.slice(from, tag.index);
    from = TAG.lastIndex;
    const name = tag[2]?.toLowerCase();
    if (CELL_TAGS.has(name)) {
      if (inCell || (name === "dd" && !tag[1])) cells.push(plain(text));
      inCell = !tag[1];
      text = "";
    } else if (LINE_TAGS.has(name)) {
      // A break or a paragraph within a value is no new row of the table.
      if (name !== "tr" && name !== "table" && inCell && cells.length > 0) text += " ";
      else if (name !== "dt" || !tag[1]) endLine();
    } else if (HIDDEN_TAGS.has(name)) hidden = !tag[1];
  }
  text += html.slice(from);
  endLine();
  return lines.filter((line) => line.some(Boolean));
}

/** Finds named values in a placemark's balloon: a table either way up, or lines of "name: value" or "name = value". */
export function readDescription(html: string): Description {
  const pairs: Description["pairs"] = [];
  const rest: string[] = [];
  const lines = linesOf(html);
  for (let at = 0; at < lines.length; at++) {
    const cells = lines[at].filter((cell) => cell !== ":" && cell !== "=");
    if (cells.length === 2 && cells[0]) pairs.push([cells[0].replace(/ ?[:=]$/, ""), cells[1]]);
    else if (cells.length > 2 && lines[at + 1]?.length === cells.length) {
      at++;
      for (const [column, name] of cells.entries()) pairs.push([name, lines[at][column]]);
    } else {
      const line = cells.join(" ");
      const parts = line.split(/ ?[;|,] ?(?=\p{L}[^:=;|,]{0,40}[:=](?!\/\/))/u).map((part) => part.match(PAIR));
      for (const pair of parts) if (pair) pairs.push([pair[1], pair[2]]);
      if (parts.includes(null)) rest.push(line);
    }
  }
  return { pairs, rest: rest.join(" ") };
}
