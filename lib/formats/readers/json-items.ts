import { InputError } from "../input-error";
import { checkItemLength, checkNesting } from "../limits";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = [...'"\\{}[]'].map((sign) =>
  sign.charCodeAt(0),
);

/** GeoJSON and Esri JSON list their rows under "features", Kobo under "results", and ODK Central under "value". */
const LIST_KEY = /"(features|results|value)"\s*:\s*$/;
const LIST_KEY_REACH = 200;

/**
 * Cuts a stream of JSON into pieces small enough for `JSON.parse`: each object in the list of rows, and each
 * top-level object with that list left empty. One top-level object may follow another, as in GeoJSON Lines.
 */
export class JsonItems {
  private depth = 0;
  /** The depth inside the list of rows, or -1 outside it. */
  private listDepth = -1;
  private inString = false;
  private escaped = false;
  private outer = "";
  private item = "";

  constructor(
    private readonly onItem: (text: string) => void,
    private readonly onTopLevel: (text: string, hadList: boolean) => void,
  ) {}

  private hadList = false;

  write(text: string): void {
    let { depth, inString } = this;
    let from = 0;
    let at = this.escaped ? 1 : 0;
    for (; at < text.length; at++) {
      const sign = text.charCodeAt(at);
      if (inString) {
        if (sign === BACKSLASH) at++;
        else if (sign === QUOTE) inString = false;
      } else if (sign === QUOTE) inString = true;
      else if (sign === OPEN_OBJECT || sign === OPEN_LIST) {
        if (depth === 0 || depth === this.listDepth) from = at;
        if (sign === OPEN_LIST && depth <= 1 && this.listDepth < 0 && this.startsList(depth, text.slice(from, at)))
          from = at;
        checkNesting(++depth);
      } else if (sign === CLOSE_OBJECT || sign === CLOSE_LIST) {
        if (--depth < 0) throw new InputError("It is not valid JSON: a bracket closes that was never opened.");
        if (depth === this.listDepth) {
          this.onItem(this.item + text.slice(from, at + 1));
          this.item = "";
        } else if (depth < this.listDepth) {
          this.listDepth = -1;
          from = at;
        } else if (depth === 0) {
          this.onTopLevel(this.outer + text.slice(from, at + 1), this.hadList);
          this.outer = "";
          this.hadList = false;
        }
      }
    }
    if (this.listDepth < 0 && depth > 0) this.outer += text.slice(from);
    else if (this.listDepth >= 0 && depth > this.listDepth) this.item += text.slice(from);
    checkItemLength(Math.max(this.outer.length, this.item.length), "One feature");
    Object.assign(this, { depth, inString, escaped: at > text.length });
  }

  private startsList(depth: number, before: string): boolean {
    if (depth === 1) {
      const recent = before.length < LIST_KEY_REACH ? this.outer + before : before;
      if (!LIST_KEY.test(recent.slice(-LIST_KEY_REACH))) return false;
      this.outer += `${before}[`;
      this.hadList = true;
    }
    this.listDepth = depth + 1;
    return true;
  }

  end(): void {
    if (this.depth > 0) throw new InputError("The file is cut off: it ends in the middle of its JSON.");
  }
}
