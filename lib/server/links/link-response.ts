import { gzipped } from "../http/responses";

/** Any cache may keep the bytes, but must ask before each use, so a revoked link stops at once. */
const ASK_EACH_TIME = "public, no-cache";

/** For a request whose link has been honoured. What is under one map's address never changes, so its id is the tag. */
export async function revalidated(
  request: Request,
  mapId: string,
  bytes: Promise<Uint8Array>,
  type?: string,
): Promise<Response> {
  const tag = `W/"${mapId}"`;
  const body = await bytes;
  const response =
    request.headers.get("if-none-match") === tag
      ? new Response(null, { status: 304, headers: { "Cache-Control": ASK_EACH_TIME } })
      : gzipped(request, body, type, ASK_EACH_TIME);
  response.headers.set("ETag", tag);
  return response;
}
