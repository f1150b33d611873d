import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { ENCODING_STAND_IN } from "./encoded-response";

export const TILE_TYPE = "application/vnd.mapbox-vector-tile";

/** A map version never changes, so neither does anything read from it. */
const FOR_EVER = "private, max-age=31536000, immutable";

export function gzipped(request: Request, bytes: Uint8Array, type = "application/json", caching = FOR_EVER): Response {
  const headers = { "Content-Type": type, "Cache-Control": caching, Vary: "Accept-Encoding" };
  return request.headers.get("accept-encoding")?.includes("gzip")
    ? new Response(bytes as BodyInit, { headers: { ...headers, [ENCODING_STAND_IN]: "gzip" } })
    : new Response(gunzipSync(bytes) as BodyInit, { headers });
}

export function download(bytes: AsyncIterable<Uint8Array>, fileName: string): Response {
  const encoded = encodeURIComponent(fileName.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return new Response(Readable.toWeb(Readable.from(bytes)) as ReadableStream, {
    headers: {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename*=UTF-8''${encoded}`,
      "Cache-Control": "no-store",
    },
  });
}
