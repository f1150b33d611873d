import type { IncomingMessage } from "node:http";
import { type BlockList, isIP, isIPv6 } from "node:net";

/** How the server is reached. */
export interface Site {
  /** The address that it listens on. */
  host: string;
  /** What people type, if that is a name or leads through a proxy. */
  publicUrl?: URL;
  trustedProxies?: BlockList;
}

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

export function isLoopback(host: string): boolean {
  return LOOPBACK_NAMES.includes(host) || LOOPBACK_NAMES.includes(`[${host}]`);
}

/** Without the port that some proxies add, and with IPv4 in its own form. */
function bareAddress(text: string): string {
  return text
    .trim()
    .replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, "$1$3")
    .replace(/^::ffff:(?=.*\.)/i, "");
}

/** Each proxy appends the address that it heard from, so only entries written by trusted ones count. */
export function clientAddress({ socket, headers }: IncomingMessage, { trustedProxies }: Site): string {
  const hops = String(headers["x-forwarded-for"] ?? "").split(",");
  let address = bareAddress(socket.remoteAddress ?? "");
  while (trustedProxies?.check(address, isIPv6(address) ? "ipv6" : "ipv4")) {
    const earlier = bareAddress(hops.pop() ?? "");
    if (!isIP(earlier)) break;
    address = earlier;
  }
  return address;
}
