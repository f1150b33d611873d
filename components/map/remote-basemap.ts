import type { LayerSpecification, StyleSpecification } from "maplibre-gl";
import type { RemoteStyle } from "@/lib/server/basemap/remote-style";
import { FONT } from "./built-in-basemap";

/** Another style may well name a layer "places" or "areas", as ours does. */
const own = (name: string): string => `basemap-${name}`;

function needsNoSprite({ type, paint = {}, layout = {} }: LayerSpecification): boolean {
  return !Object.keys(paint).some((key) => key.endsWith("-pattern")) && (type !== "symbol" || "text-field" in layout);
}

function adapted(layer: LayerSpecification): LayerSpecification {
  const renamed = { ...layer, id: own(layer.id), ...("source" in layer && { source: own(layer.source) }) };
  if (renamed.type !== "symbol") return renamed;
  const { "icon-image": _, ...layout } = renamed.layout ?? {};
  return { ...renamed, layout: { ...layout, "text-font": FONT } };
}

/**
 * Another style's sources and layers, set in our font. Its sprite is left out, since MapLibre draws no icon, ours
 * included, until a sprite has loaded. So are raised buildings, which would cover the damage.
 */
export function remoteBasemap(builtIn: StyleSpecification, { sources, layers }: RemoteStyle): StyleSpecification {
  const isPicture = layers.every(({ type }) => type !== "background");
  return {
    ...builtIn,
    sources: {
      ...(isPicture && builtIn.sources),
      ...Object.fromEntries(Object.entries(sources).map(([name, source]) => [own(name), source])),
    },
    layers: [
      // Coasts show until the tiles of a style with no background cover them.
      ...builtIn.layers.filter(({ type }) => isPicture && type !== "symbol"),
      ...layers.filter((layer) => layer.type !== "fill-extrusion" && needsNoSprite(layer)).map(adapted),
    ],
  };
}
