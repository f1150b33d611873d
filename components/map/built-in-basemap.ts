import type { StyleSpecification } from "maplibre-gl";
import { byZoom } from "./expressions";

export const FONT = ["Aftermap Sans"];
const LAND = "#f7f6f2";

/** Coasts, borders and towns from the package itself, so the map works with no internet. */
export function builtInBasemap(): StyleSpecification {
  const folder = `${location.origin}/map`;
  return {
    version: 8,
    "font-faces": {
      [FONT[0]]: [
        { url: `${folder}/latin.woff2`, "unicode-range": ["U+0000-00FF", "U+0131", "U+2000-206F"] },
        { url: `${folder}/latin-ext.woff2`, "unicode-range": ["U+0100-02FF", "U+1E00-1EFF"] },
      ],
    },
    sources: {
      world: {
        type: "vector",
        tiles: [`${folder}/tiles/{z}-{x}-{y}.pbf`],
        maxzoom: 5,
        attribution: "Natural Earth · GeoNames (CC BY 4.0)",
      },
    },
    layers: [
      { id: "sea", type: "background", paint: { "background-color": "#d5e3ec" } },
      { id: "land", type: "fill", source: "world", "source-layer": "land", paint: { "fill-color": LAND } },
      {
        id: "borders",
        type: "line",
        source: "world",
        "source-layer": "borders",
        paint: { "line-color": "#a9a4b0", "line-dasharray": [4, 2] },
      },
      {
        id: "towns",
        type: "symbol",
        source: "world",
        "source-layer": "towns",
        filter: [">=", ["get", "thousands"], ["step", ["zoom"], 300, 6, 120, 7, 40, 8, 15, 9, 0]],
        layout: {
          "text-field": ["get", "name"],
          "text-font": FONT,
          "text-size": byZoom(5, ["step", ["get", "thousands"], 10, 200, 12], 11, [
            "step",
            ["get", "thousands"],
            13,
            200,
            16,
          ]),
          "text-offset": [0, -1.5],
          "symbol-sort-key": ["-", ["get", "thousands"]],
        },
        paint: { "text-color": "#37434d", "text-halo-color": LAND, "text-halo-width": 1.4 },
      },
    ],
  };
}
