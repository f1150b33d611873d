import type { Feature, FeatureCollection, Geometry } from "geojson";
import type { ExpressionSpecification as Expression, LayerSpecification } from "maplibre-gl";
import { FONT } from "./built-in-basemap";
import { byZoom, gradeColour } from "./expressions";
import { MARK_OUTLINE } from "./mark-shapes";
import type { Scene } from "./scene";

const ACCENT = "#0b5cad";
const INK = "#16232e";

const feature = (role: string, geometry: Geometry, more: object = {}): Feature => ({
  type: "Feature",
  geometry,
  properties: { role, ...more },
});
const is = (role: string): Expression => ["==", ["get", "role"], role];

/** The small things drawn over the damage, in one collection. */
export function overlayFeatures({ shocks = [], selection, shape = [], pins = [], walks }: Scene): FeatureCollection {
  const features = shocks.flatMap(({ origin, traces, stations }) => [
    ...traces.map((coordinates) => feature("rupture", { type: "LineString", coordinates })),
    ...stations.map(({ lon, lat, code, isUsed }) =>
      feature("station", { type: "Point", coordinates: [lon, lat] }, { code, isUsed }),
    ),
    ...(origin ? [feature("epicentre", { type: "Point", coordinates: [origin.lon, origin.lat] })] : []),
  ]);
  for (const { at, ...pin } of pins) features.push(feature("pin", { type: "Point", coordinates: at }, pin));
  if (selection) {
    features.push(feature("selection", { type: "Point", coordinates: selection.at }));
    features.push(
      ...selection.stations.map((station) =>
        feature("station-line", { type: "LineString", coordinates: [selection.at, station] }),
      ),
    );
  }
  if (shape.length > 0) features.push(feature("corner", { type: "MultiPoint", coordinates: shape }));
  if (shape.length > 1) features.push(feature("shape", { type: "LineString", coordinates: [...shape, shape[0]] }));
  for (const { geometry, properties } of walks?.features ?? [])
    features.push(feature(geometry.type === "Point" ? "stop" : "walk", geometry, properties ?? {}));
  return { type: "FeatureCollection", features };
}

const source = "overlays";
const HALO = { "text-halo-color": "#fff", "text-halo-width": 1.5 };

export const OVERLAY_LAYERS: LayerSpecification[] = [
  {
    id: "rupture",
    type: "line",
    source,
    filter: is("rupture"),
    paint: { "line-color": INK, "line-width": 2, "line-opacity": 0.75 },
  },
  {
    id: "station-lines",
    type: "line",
    source,
    filter: is("station-line"),
    paint: { "line-color": ACCENT, "line-width": 1.5, "line-dasharray": [3, 2] },
  },
  {
    id: "stations",
    type: "symbol",
    source,
    filter: is("station"),
    layout: {
      "icon-image": ["case", ["get", "isUsed"], "station", "station-left-out"],
      "icon-size": byZoom(6, 0.45, 12, 1.1),
      "icon-allow-overlap": true,
      "icon-ignore-placement": true,
      "text-field": ["step", ["zoom"], "", 10, ["get", "code"]],
      "text-font": FONT,
      "text-size": 11,
      "text-offset": [0, 1.2],
      "text-optional": true,
    },
    paint: { "text-color": ACCENT, ...HALO },
  },
  {
    id: "epicentres",
    type: "symbol",
    source,
    filter: is("epicentre"),
    layout: { "icon-image": "epicentre", "icon-size": 1.4, "icon-allow-overlap": true, "icon-ignore-placement": true },
  },
  {
    id: "pins",
    type: "circle",
    source,
    filter: is("pin"),
    paint: {
      "circle-radius": byZoom(6, 5, 16, 9),
      "circle-color": ["get", "colour"],
      "circle-stroke-color": INK,
      "circle-stroke-width": 1.5,
    },
  },
  {
    id: "pin-labels",
    type: "symbol",
    source,
    filter: ["all", is("pin"), ["has", "label"]],
    layout: { "text-field": ["get", "label"], "text-font": FONT, "text-size": 12, "text-offset": [0, 1.3] },
    paint: { "text-color": INK, ...HALO },
  },
  { id: "walks", type: "line", source, filter: is("walk"), paint: { "line-color": ACCENT, "line-width": 2.5 } },
  {
    id: "stops",
    type: "symbol",
    source,
    minzoom: 15,
    filter: is("stop"),
    layout: {
      "text-field": ["to-string", ["get", "order"]],
      "text-font": FONT,
      "text-size": 13,
      "text-offset": [0, -1.1],
    },
    paint: { "text-color": ACCENT, ...HALO },
  },
  {
    id: "team-discs",
    type: "circle",
    source,
    maxzoom: 15,
    filter: ["all", is("stop"), ["==", ["get", "order"], 1]],
    paint: { "circle-radius": 11, "circle-color": ACCENT, "circle-stroke-color": "#fff", "circle-stroke-width": 2 },
  },
  {
    id: "teams",
    type: "symbol",
    source,
    maxzoom: 15,
    filter: ["all", is("stop"), ["==", ["get", "order"], 1]],
    layout: {
      "text-field": ["to-string", ["get", "team"]],
      "text-font": FONT,
      "text-size": 12,
      "text-allow-overlap": true,
    },
    paint: { "text-color": "#fff" },
  },
  { id: "shape", type: "line", source, filter: is("shape"), paint: { "line-color": ACCENT, "line-width": 2.5 } },
  {
    id: "corners",
    type: "circle",
    source,
    filter: is("corner"),
    paint: { "circle-radius": 4, "circle-color": "#fff", "circle-stroke-color": ACCENT, "circle-stroke-width": 2 },
  },
  {
    id: "selection",
    type: "circle",
    source,
    filter: is("selection"),
    paint: {
      "circle-radius": byZoom(14, 8, 19, 18),
      "circle-opacity": 0,
      "circle-stroke-color": ACCENT,
      "circle-stroke-width": 3,
    },
  },
];

export const SKETCH_LAYER: LayerSpecification = {
  id: "sketch",
  type: "circle",
  source: "sketch",
  layout: { "circle-sort-key": ["get", "grade"] },
  paint: {
    "circle-radius": byZoom(6, 3, 15, 5),
    "circle-color": gradeColour(["get", "grade"]),
    "circle-stroke-color": MARK_OUTLINE,
    "circle-stroke-width": 0.6,
  },
};
