import type { ExpressionSpecification as Expression, LayerSpecification, StyleSpecification } from "maplibre-gl";
import type { StreetTiles } from "@/lib/server/basemap/tile-archive";
import { FONT } from "./built-in-basemap";
import { byZoom } from "./expressions";

/** From here the streets cover the built-in map, whose coasts are too coarse to look at closely. */
const FROM_ZOOM = 8;
const NAMES_FROM_ZOOM = 11;

const LAND = "#f7f6f2";
const WATER = "#d5e3ec";

/** What each schema calls its layers, the property that sorts roads, and the main ones among them. */
const SCHEMAS = {
  protomaps: {
    layers: { rivers: "water", roads: "roads", roadNames: "roads", buildings: "buildings", places: "places" },
    // Before version 4 it had a prefix.
    kind: ["coalesce", ["get", "kind"], ["get", "pmap:kind"], ""],
    mainRoads: ["highway", "major_road"],
  },
  openmaptiles: {
    layers: {
      rivers: "waterway",
      roads: "transportation",
      roadNames: "transportation_name",
      buildings: "building",
      places: "place",
    },
    kind: ["coalesce", ["get", "class"], ""],
    mainRoads: ["motorway", "trunk", "primary", "secondary"],
  },
} satisfies Record<StreetTiles["schema"], { layers: object; kind: Expression; mainRoads: string[] }>;

const NO_ROADS = ["rail", "transit", "ferry", "aerialway", "aeroway"];

const isShape = (type: string): Expression => ["==", ["geometry-type"], type];

/** Greys only, so that every colour on the map is damage. */
function streetLayers({ layers, kind, mainRoads }: (typeof SCHEMAS)[StreetTiles["schema"]]): LayerSpecification[] {
  const from = (name: string, minzoom = FROM_ZOOM) => ({ source: "streets", "source-layer": name, minzoom });
  const byRank = (main: number, minor: number): Expression => ["match", kind, mainRoads, main, minor];
  const isRoad: Expression = ["all", isShape("LineString"), ["match", kind, NO_ROADS, false, true]];
  const name = { "text-field": ["get", "name"] as Expression, "text-font": FONT };
  const halo = { "text-halo-color": LAND, "text-halo-width": 1.4 };
  return [
    { id: "street-water", type: "fill", ...from("water"), filter: isShape("Polygon"), paint: { "fill-color": WATER } },
    {
      id: "street-rivers",
      type: "line",
      ...from(layers.rivers),
      filter: isShape("LineString"),
      paint: { "line-color": WATER, "line-width": byZoom(8, 1, 16, 4) },
    },
    {
      id: "street-buildings",
      type: "fill",
      ...from(layers.buildings, 14),
      filter: isShape("Polygon"),
      paint: { "fill-color": "#e9e7e1", "fill-outline-color": "#d8d5cd" },
    },
    {
      id: "street-roads",
      type: "line",
      ...from(layers.roads),
      filter: isRoad,
      layout: { "line-cap": "round", "line-join": "round" },
      paint: {
        "line-color": ["match", kind, mainRoads, "#c4c1ba", "#d9d6cf"],
        "line-width": byZoom(8, byRank(0.8, 0.2), 13, byRank(2.2, 0.8), 18, byRank(12, 6)),
      },
    },
    {
      id: "street-names",
      type: "symbol",
      ...from(layers.roadNames, 14),
      filter: isRoad,
      layout: { ...name, "symbol-placement": "line", "text-size": 11 },
      paint: { "text-color": "#55626d", ...halo },
    },
    {
      id: "street-places",
      type: "symbol",
      ...from(layers.places, NAMES_FROM_ZOOM),
      filter: isShape("Point"),
      layout: { ...name, "text-size": 13 },
      paint: { "text-color": "#37434d", ...halo },
    },
  ];
}

/** The host's PMTiles file over the built-in map, which still shows wherever the file ends. */
export function streetBasemap(builtIn: StyleSpecification, tiles: StreetTiles): StyleSpecification {
  const { schema, version, minZoom, maxZoom, bounds, attribution } = tiles;
  const [west, south, east, north] = bounds;
  const corners = [west, east, east, west, west].map((lon, at) => [lon, at === 2 || at === 3 ? north : south]);
  const drawn = streetLayers(SCHEMAS[schema]);
  return {
    ...builtIn,
    sources: {
      ...builtIn.sources,
      "street-extent": { type: "geojson", data: { type: "Polygon", coordinates: [corners] } },
      streets: {
        type: "vector",
        tiles: [`${location.origin}/api/basemap/tiles/{z}/{x}/{y}?version=${version}`],
        ...{ minzoom: minZoom, maxzoom: maxZoom, bounds, attribution },
      },
    },
    layers: [
      ...builtIn.layers.map((layer) => (layer.type === "symbol" ? { ...layer, maxzoom: NAMES_FROM_ZOOM } : layer)),
      {
        id: "street-land",
        type: "fill",
        source: "street-extent",
        minzoom: Math.max(FROM_ZOOM, minZoom),
        paint: { "fill-color": LAND },
      },
      ...drawn,
    ],
  };
}
