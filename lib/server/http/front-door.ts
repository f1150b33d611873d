import { randomBytes } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { log } from "../log";
import type { Services } from "../services";
import { objectionTo } from "./guards";
import { ADDRESS_HEADER, ORIGIN_HEADER } from "./host-headers";
import { contentPolicy, securityHeaders } from "./security-headers";
import { clientAddress, type Site } from "./site";

/** Routes check their callers themselves. Any page that is not named here needs an account. */
const OPEN_PATHS =
  /^\/(api|public|map|_next\/static)\/|^\/(sign-in|set-up|invitation|reset-password|icon\.svg|favicon\.ico)$/;

export function refuse(response: ServerResponse, status: number, error: string): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify({ error }));
}

function signInPath({ pathname, searchParams }: URL): string {
  // Next's own mark on the requests of its router.
  searchParams.delete("_rsc");
  const next = searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname;
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** What every request passes before Next sees it. A layout could not guard the pages: Next renders them beside it, or without it. */
export function frontDoor(
  site: Site,
  { accounts: { sessions }, basemap }: Services,
  pages: RequestListener,
): RequestListener {
  async function admit(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = request.url?.startsWith("/") ? URL.parse(`http://host${request.url}`) : null;
    const mayBeFramed = url?.pathname.startsWith("/public/") ?? false;
    const policy = contentPolicy(basemap.origins(), randomBytes(16).toString("base64"), mayBeFramed);
    response.setHeaders(securityHeaders(site, policy, mayBeFramed));

    if (!url) return refuse(response, 400, "The address cannot be read.");
    const objection = objectionTo(request, site);
    if (objection) return refuse(response, 403, objection);

    // Next routes the very path that was judged here, and takes the nonce for its scripts from this header.
    request.url = url.pathname + url.search;
    request.headers["content-security-policy"] = policy;
    request.headers[ADDRESS_HEADER] = clientAddress(request, site);
    request.headers[ORIGIN_HEADER] = (site.publicUrl ?? new URL(`http://${request.headers.host}`)).origin;

    if (OPEN_PATHS.test(url.pathname) || (await sessions.userOf(new Headers({ cookie: request.headers.cookie ?? "" }))))
      return pages(request, response);
    response.writeHead(303, { Location: signInPath(url), "Cache-Control": "no-store" }).end();
  }

  return (request, response) =>
    admit(request, response).catch((error) => {
      log.error({ err: error }, "A request failed");
      if (response.headersSent) response.destroy();
      else refuse(response, 500, "The server failed unexpectedly. Its log has the details.");
    });
}
