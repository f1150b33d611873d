import { unescape as percentDecoded } from "node:querystring";
import type { Deed } from "../accounts/audit-log";
import type { Caller } from "../accounts/roles";
import { ADDRESS_HEADER } from "./host-headers";
import { isChanging } from "./methods";
import type { RouteSpec } from "./route";

/** No other field of a request or an answer is copied, so a new route cannot put a secret in the log by accident. */
const NOTED_FIELDS = ["id", "name", "label", "email", "role"];
const MAX_NOTE_LENGTH = 254;

/** What is known of a request so far. It may be refused at any step. */
export interface Trace {
  params: Record<string, unknown>;
  caller?: Caller | null;
  /** The query, the body and the answer. */
  values: unknown[];
}

function notesOn(values: unknown[]): Record<string, string> {
  const fields = values.flatMap((value) => NOTED_FIELDS.map((key) => [key, Object(value)[key]]));
  return Object.fromEntries(
    fields.flatMap(([key, text]) => (typeof text === "string" ? [[key, text.slice(0, MAX_NOTE_LENGTH)]] : [])),
  );
}

/** The entry for a change, a sign-in or a download, and null for anything else. */
export function auditEntry(spec: RouteSpec, request: Request, response: Response, trace: Trace): Deed | null {
  const { caller, params, values } = trace;
  const disposition = response.headers.get("content-disposition") ?? "";
  const isDownload = request.method === "GET" && disposition.startsWith("attachment");
  if (!isDownload && (!isChanging(request.method) || spec.changesNothing)) return null;

  const details = notesOn(values);
  // Of a stranger's failures only wrong passwords are kept. Those are limited, so they cannot flood the log.
  if (!caller && !response.ok && !(response.status === 401 && details.email)) return null;
  if (isDownload) details.file = percentDecoded(disposition.replace(/.*filename\*?=(UTF-8'')?/i, ""));
  if (caller?.tokenName) details.apiToken = caller.tokenName;
  const path = new URL(request.url).pathname
    .split("/")
    .map((part) => ([part, percentDecoded(part)].includes(params.token as string) ? "{token}" : part));
  return {
    actor: caller?.email ?? details.email ?? null,
    address: request.headers.get(ADDRESS_HEADER),
    action: spec.summary,
    request: `${request.method} ${path.join("/")}`.slice(0, 2 * MAX_NOTE_LENGTH),
    status: response.status,
    details,
  };
}
