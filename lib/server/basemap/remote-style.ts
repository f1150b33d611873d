import {
  type LayerSpecification,
  type SourceSpecification,
  type StyleSpecification,
  validateStyleMin,
} from "@maplibre/maplibre-gl-style-spec";

export interface RemoteStyle {
  kind: "style";
  /** The browser asks for it too, to learn whether it can reach the service. */
  url: string;
  /** Every address in them is whole. */
  sources: Record<string, SourceSpecification>;
  layers: LayerSpecification[];
}

const TIMEOUT_MS = 10_000;
const TILE_JSON_KEYS = ["tiles", "minzoom", "maxzoom", "bounds", "scheme", "attribution"];

async function fetchJson<Value>(url: string): Promise<Value> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${new URL(url).origin} answered ${response.status}.`);
  return response.json();
}

function whole(address: string, base: string): string {
  const url = new URL(address, base);
  if (!/^https?:$/.test(url.protocol)) throw new Error(`A source uses ${url.protocol}, and only HTTP is supported.`);
  // A URL escapes the braces of {z}/{x}/{y}.
  return url.href.replaceAll("%7B", "{").replaceAll("%7D", "}");
}

async function resolved(source: SourceSpecification, base: string): Promise<SourceSpecification> {
  if ("data" in source && typeof source.data === "string") return { ...source, data: whole(source.data, base) };
  if (source.type !== "vector" && source.type !== "raster" && source.type !== "raster-dem") return source;
  const { url, ...own } = source;
  if (!url) return { ...own, tiles: own.tiles?.map((address) => whole(address, base)) };
  const tileJsonUrl = whole(url, base);
  const tileJson = Object.entries(await fetchJson<object>(tileJsonUrl)).filter(([key]) => TILE_JSON_KEYS.includes(key));
  return resolved({ ...Object.fromEntries(tileJson), ...own }, tileJsonUrl);
}

/** Read by the host, since the content security policy must name each tile server before a page is sent. */
export async function fetchRemoteStyle(url: string): Promise<RemoteStyle> {
  const style = await fetchJson<StyleSpecification>(url);
  const named = Object.entries(style.sources ?? {}).map(async ([name, source]) => [name, await resolved(source, url)]);
  const sources = Object.fromEntries(await Promise.all(named));
  // One fault would make MapLibre refuse the whole style, the damage layers with it.
  const [fault] = validateStyleMin({ version: 8, sources, layers: style.layers });
  if (fault) throw new Error(`It is not a valid MapLibre style: ${fault.message}`);
  return { kind: "style", url, sources, layers: style.layers };
}

export function tileOrigins({ sources }: RemoteStyle): string[] {
  const addresses = Object.values(sources).flatMap((source) =>
    "tiles" in source ? (source.tiles ?? []) : "data" in source && typeof source.data === "string" ? source.data : [],
  );
  // An origin goes into a header, where a stray semicolon would start a rule of its own.
  return addresses.map((address) => new URL(address).origin).filter((origin) => /^[\w:/.[\]-]+$/.test(origin));
}
