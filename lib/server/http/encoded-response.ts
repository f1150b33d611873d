import { type IncomingMessage, ServerResponse } from "node:http";

export const ENCODING_STAND_IN = "x-aftermap-encoding";

/** Next drops a route's Content-Encoding and compresses the body again. Tiles are cached compressed, so theirs goes past it by another name. */
export class EncodedResponse<Request extends IncomingMessage = IncomingMessage> extends ServerResponse<Request> {
  override setHeader(name: string, value: number | string | readonly string[]): this {
    return super.setHeader(name === ENCODING_STAND_IN ? "Content-Encoding" : name, value);
  }
}
