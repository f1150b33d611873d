import { BlockList, isIPv6 } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Site } from "@/lib/server/http/site";

export interface SiteFlags {
  host: string;
  publicUrl?: URL;
  trustProxy?: BlockList;
}

// Compose files and shells leave unset variables empty, so both parsers take an empty text as no setting.
function parsePublicUrl(text: string): URL | undefined {
  if (!text) return undefined;
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
    throw new InvalidArgumentError("Give http:// or https:// and a name, with no path: https://damage.example.org");
  return url;
}

function parseProxies(text: string): BlockList {
  const proxies = new BlockList();
  for (const entry of text.split(",").filter(Boolean)) {
    const [, address = "", bits] = /^([^/]+)(?:\/(\d+))?$/.exec(entry.trim()) ?? [];
    const family = isIPv6(address) ? "ipv6" : "ipv4";
    try {
      if (bits) proxies.addSubnet(address, Number(bits), family);
      else proxies.addAddress(address, family);
    } catch {
      throw new InvalidArgumentError("Give IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8");
    }
  }
  return proxies;
}

export function publicUrlOption(): Option {
  return new Option("--public-url <url>", "the address that people use; with https, cookies are sent over HTTPS only")
    .env("AFTERMAP_PUBLIC_URL")
    .argParser(parsePublicUrl);
}

export function addSiteFlags(command: Command): Command {
  return command
    .option("--host <address>", "the address to listen on; other than loopback once an account exists", "127.0.0.1")
    .addOption(publicUrlOption())
    .addOption(
      new Option("--trust-proxy <addresses>", "the reverse proxies whose X-Forwarded-For is believed")
        .env("AFTERMAP_TRUST_PROXY")
        .argParser(parseProxies),
    );
}

export function siteOf({ host, publicUrl, trustProxy }: SiteFlags): Site {
  return { host, publicUrl: publicUrl || undefined, trustedProxies: trustProxy };
}
