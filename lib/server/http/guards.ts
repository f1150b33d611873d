import type { IncomingMessage } from "node:http";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const READING_METHODS = ["GET", "HEAD"];

export function isLoopback(host: string): boolean {
  return LOOPBACK_NAMES.includes(host) || LOOPBACK_NAMES.includes(`[${host}]`);
}

/** Why a request must be refused before it reaches any page, or null. */
export function objectionTo({ method, headers }: IncomingMessage): string | null {
  // A foreign name that resolves to this machine would let its site read everything (DNS rebinding).
  const address = URL.parse(`http://${headers.host}`);
  if (!address || !isLoopback(address.hostname)) return "This server answers only as localhost.";
  if (READING_METHODS.includes(method ?? "")) return null;

  const site = headers["sec-fetch-site"];
  const isForeignOrigin = headers.origin !== undefined && URL.parse(headers.origin)?.host !== address.host;
  const isForeignSite = site !== undefined && site !== "same-origin" && site !== "none";
  return isForeignOrigin || isForeignSite ? "Changes from another site are refused." : null;
}
