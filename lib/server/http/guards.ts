import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { isChanging } from "./methods";
import { isLoopback, type Site } from "./site";

/** A foreign name that resolves to this machine would make its site one with ours (DNS rebinding). A bare address cannot. */
function isOwnName(hostname: string, { host, publicUrl }: Site): boolean {
  if (isLoopback(hostname) || hostname === publicUrl?.hostname || hostname === host.toLowerCase()) return true;
  return !isLoopback(host) && isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Why a request must be refused before it reaches any page, or null. */
export function objectionTo({ method = "", headers }: IncomingMessage, site: Site): string | null {
  const address = URL.parse(`http://${headers.host}`);
  if (!address || !isOwnName(address.hostname, site))
    return "This server does not answer to that name. Start it with --public-url to give it one.";
  if (!isChanging(method)) return null;

  const { origin, "sec-fetch-site": relation } = headers;
  // Over plain HTTP a sign-in would seem to work, and the browser would then drop its secure cookie.
  const isHttpsOnly = site.publicUrl?.protocol === "https:" && !isLoopback(address.hostname);
  if (isHttpsOnly && origin === address.origin) return `This server takes changes only at ${site.publicUrl?.origin}.`;
  const ownOrigins = [site.publicUrl?.origin, address.origin];
  // Under "no-referrer" our own pages may send the origin "null". So does a foreign sandbox: only the browser can tell.
  const isOwnOrigin = origin === "null" ? relation === "same-origin" : !origin || ownOrigins.includes(origin);
  const isOwnSite = relation === undefined || relation === "same-origin" || relation === "none";
  if (isOwnOrigin && isOwnSite) return null;
  return relation === "same-origin"
    ? "This server does not know its public address. Start it with --public-url."
    : "Changes from another site are refused.";
}
