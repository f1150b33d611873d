import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import { InputError } from "../input-error";
import { checkItemLength, checkNesting } from "../limits";
import type { ByteSource } from "./byte-source";
import { textOf } from "./text";

/** An attribute of the element being opened, or "". ":id" stands for `id` with any prefix. */
export type Attribute = (name: string) => string;

/** Names come without their namespace prefix, which files often leave undeclared. */
export interface XmlHandler {
  /** Returning true takes any elements inside this one as part of its text. */
  open(name: string, attribute: Attribute, parent: string): boolean | undefined;
  /** `text` is what follows the element's last child, or all of its text if it has none. */
  close(name: string, text: string, parent: string): void;
  /** Where the reader has got to, for a message. */
  place?(): string;
}

function decoded(text: string): string {
  return text.includes("&") ? decodeXML(text) : text;
}

/**
 * Drops a tag's prefix. A file has few names, so each is remembered by its length and last letter, as a property key:
 * V8 keeps one copy of those, and handlers can then compare names without reading them.
 */
function localNames(): (tag: string) => string {
  const known = new Array<{ tag: string; name: string } | undefined>(1024).fill(undefined);
  return (tag) => {
    const slot = ((tag.length << 5) + (tag.charCodeAt(tag.length - 1) & 31)) & 1023;
    const seen = known[slot];
    if (seen?.tag === tag) return seen.name;
    const [name] = Object.keys({ [tag.slice(tag.indexOf(":") + 1)]: true });
    known[slot] = { tag, name };
    return name;
  };
}

/** Streams XML to a handler. It lets a bare "&" pass, as Google Earth does, and expands no entity of the file's own. */
export async function readXml(source: ByteSource, handler: XmlHandler): Promise<void> {
  const localName = localNames();
  const open = [""];
  let text = "";
  /** How deep the parser is inside an element that is taken as text, counting that element. */
  let literalDepth = 0;
  let unparsed = 0;
  let attributes: () => Record<string, string> | false;
  const attribute: Attribute = (name) => {
    const all = attributes() || {};
    const key = name.startsWith(":") ? Object.keys(all).find((other) => other.endsWith(name)) : name;
    return decoded(all[key ?? name] ?? "");
  };

  const parser = new Parser()
    .on("openTag", (tag, attributesOfTag) => {
      if (literalDepth > 0) {
        checkNesting(++literalDepth);
        text += `<${tag}>`;
        return;
      }
      const name = localName(tag);
      attributes = attributesOfTag;
      text = "";
      unparsed = 0;
      if (handler.open(name, attribute, open[open.length - 1])) literalDepth = 1;
      checkNesting(open.push(name));
    })
    .on("closeTag", (tag) => {
      if (literalDepth > 0 && --literalDepth > 0) {
        text += `</${tag}>`;
        return;
      }
      handler.close(open.pop() as string, text, open[open.length - 1]);
      text = "";
    })
    .on("text", (piece) => {
      text += decoded(piece);
    })
    .on("cdata", (piece) => {
      text += piece;
    })
    .on("attention", (declaration) => {
      if (declaration.includes("<!ENTITY"))
        throw new InputError(
          "It declares XML entities, which are refused: they can expand without end or read other files.",
        );
    })
    .on("error", ({ message }) => {
      throw new InputError(
        `It is not well-formed XML${handler.place?.() ?? ""}: ${message} in <${open[open.length - 1]}>.`,
      );
    });

  let held = "";
  for await (const piece of textOf(source)) {
    unparsed += piece.length;
    checkItemLength(unparsed, "One XML element");
    // The parser misreads a tag that is split inside quotes, so pieces end after the last tag that is surely whole.
    // It also scans an unfinished element again with each piece, so a long one gets ever longer pieces.
    const cut = held.length + piece.length < unparsed / 4 ? 0 : piece.lastIndexOf(">", piece.lastIndexOf("<")) + 1;
    // Unlike +, joining gives a flat string, which is faster to scan.
    if (cut > 0) parser.write([held, piece.slice(0, cut)].join(""));
    held = cut > 0 ? piece.slice(cut) : held + piece;
  }
  parser.write(held);
  if (open.length > 1)
    throw new InputError(`The file is cut off: it ends${handler.place?.() ?? ""}, inside <${open[open.length - 1]}>.`);
}
