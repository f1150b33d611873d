import { isAscii } from "node:buffer";
import { checkHeap } from "../limits";
import type { ByteSource } from "./byte-source";

/** V8 gives a much longer string pages of its own, which is slow. */
const PIECE_BYTES = 2 ** 15;

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** The bytes decide, unless a shapefile gives its code page. */
export async function decoderFor(sample: Buffer, codePage?: string): Promise<Decoder> {
  const [{ detect }, { default: iconv }] = await Promise.all([import("jschardet"), import("iconv-lite")]);
  const encoding = codePage && iconv.encodingExists(codePage) ? codePage : detect(sample).encoding;
  return iconv.getDecoder(encoding && iconv.encodingExists(encoding) ? encoding : "utf8");
}

/** The text in pieces, with every line ending as "\n". */
export async function* textOf(source: ByteSource): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let afterReturn = false;
  for await (const chunk of source.chunks()) {
    checkHeap();
    if (!decoder && (!isAscii(chunk) || chunk.includes(0))) decoder = await decoderFor(chunk);
    for (let from = 0; from < chunk.length; from += PIECE_BYTES) {
      const bytes = chunk.subarray(from, from + PIECE_BYTES);
      const text: string = decoder ? decoder.write(bytes) : bytes.toString("latin1");
      const rest = afterReturn && text.startsWith("\n") ? text.slice(1) : text;
      afterReturn = text.endsWith("\r");
      yield rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest;
    }
  }
  yield decoder?.end() ?? "";
}
