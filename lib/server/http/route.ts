// The only server code that runs inside Next's bundles, so it imports nothing of the database.
import { z } from "zod";
import type { Services } from "../services";
import { hostServices } from "./host-services";
import { Refusal } from "./refusal";

/** The least that a caller must be. A "link" route needs no account, and its service checks the token in its path. */
export type Access = "anyone" | "link" | "viewer" | "analyst" | "admin";

export interface RouteSpec<Path = unknown, Query = unknown, Body = unknown> {
  summary: string;
  access: Access;
  path?: z.ZodType<Path>;
  query?: z.ZodType<Query>;
  /** Of a JSON body. */
  body?: z.ZodType<Body>;
  /** The body is a file's bytes, in `request.body`. */
  takesFile?: boolean;
  /** The media type of the answer, if it is not JSON. */
  produces?: string;
}

export interface Call<Path, Query, Body> {
  path: Path;
  query: Query;
  body: Body;
  request: Request;
  services: Services;
}

export type RouteHandler = ((request: Request, context: { params: Promise<unknown> }) => Promise<Response>) & {
  spec: RouteSpec;
};

const MAX_JSON_BYTES = 2 ** 21;

function parse<Value>(schema: z.ZodType<Value> | undefined, value: unknown, status: number): Value {
  const result = schema?.safeParse(value);
  if (result?.error) throw new Refusal(status, z.prettifyError(result.error));
  return result?.data as Value;
}

async function readJson(request: Request): Promise<unknown> {
  const pieces: Uint8Array[] = [];
  for await (const piece of limited(request, MAX_JSON_BYTES)) pieces.push(piece);
  try {
    // Postgres can store no NUL in text.
    return JSON.parse(Buffer.concat(pieces).toString() || "{}", (_, value) =>
      typeof value === "string" ? value.replaceAll("\0", "") : value,
    );
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
}

/** The request's body, refused as soon as it is known to be too large. */
export async function* limited(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = new Refusal(413, `The upload is larger than the limit of ${Math.round(maxBytes / 2 ** 20)} MB.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge;
  let bytes = 0;
  for await (const piece of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += piece.length;
    if (bytes > maxBytes) throw tooLarge;
    yield piece;
  }
}

function failure(error: unknown, services: Services): Response {
  // The host and Next each have their own copy of these classes, so `instanceof` would miss.
  const { name, message, status } = error as Refusal;
  if (name === "Refusal" || name === "InputError") return Response.json({ error: message }, { status: status ?? 422 });
  services.log.error({ err: error }, "A request failed");
  return Response.json({ error: "The server failed unexpectedly. Its log has the details." }, { status: 500 });
}

/** Validates, calls `handle`, and sends what it returns: a Response as it is, and anything else as JSON. */
export function route<Path = undefined, Query = undefined, Body = undefined>(
  spec: RouteSpec<Path, Query, Body>,
  handle: (call: Call<Path, Query, Body>) => unknown,
): RouteHandler {
  const handler = async (request: Request, { params }: { params: Promise<unknown> }): Promise<Response> => {
    const services = hostServices();
    try {
      const path = parse(spec.path, await params, 404);
      const query = parse(spec.query, Object.fromEntries(new URL(request.url).searchParams), 400);
      const body = parse(spec.body, spec.body && (await readJson(request)), 400);
      const answer = await handle({ path, query, body, request, services });
      return answer instanceof Response
        ? answer
        : Response.json(answer ?? null, { headers: { "Cache-Control": "no-store" } });
    } catch (error) {
      return failure(error, services);
    }
  };
  return Object.assign(handler, { spec: spec as RouteSpec });
}
