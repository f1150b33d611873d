import type { SourceSpecification, StyleSpecification } from "maplibre-gl";
import { BUILDINGS_FROM_ZOOM, LAST_TILE_ZOOM, PUBLIC_LAST_TILE_ZOOM } from "@/lib/tiles/marks";
import { OVERLAY_LAYERS, overlayFeatures, SKETCH_LAYER } from "./overlays";
import type { MapSource, Scene } from "./scene";
import { themeLayers } from "./theme-layers";

/** Town names cover stations, and what the reader has asked for covers them. */
const FIRST_ABOVE_NAMES = OVERLAY_LAYERS.findIndex(({ id }) => id === "pins");

function sourcesOf({ url, summary, publicView }: MapSource, areaLevel: number): Record<string, SourceSpecification> {
  const base = `${location.origin}${url}`;
  const tiles = [`${base}/tiles/{z}/{x}/{y}`];
  return {
    cells: { type: "vector", tiles, maxzoom: publicView ? PUBLIC_LAST_TILE_ZOOM : BUILDINGS_FROM_ZOOM - 1 },
    places: { type: "vector", tiles, minzoom: BUILDINGS_FROM_ZOOM, maxzoom: LAST_TILE_ZOOM },
    areas: { type: "geojson", data: `${base}/outlines/${areaLevel}` },
    ...Object.fromEntries(
      summary.contours.map((name) => [name, { type: "geojson", data: `${base}/contours/${name}` }]),
    ),
  };
}

/** The whole style follows from the scene, and MapLibre works out what changed. */
export function styleOf(basemap: StyleSpecification, scene: Scene): StyleSpecification {
  const { source, sketchUrl } = scene;
  // A preview stands alone, so that it cannot be taken for what the event already holds.
  const data = sketchUrl
    ? [SKETCH_LAYER]
    : source
      ? themeLayers(scene, source).filter(
          (layer) => source.publicView?.showsBuildings !== false || !layer.id.startsWith("places-"),
        )
      : [];
  const available: Record<string, SourceSpecification> = {
    ...(source && sourcesOf(source, scene.areaLevel)),
    sketch: { type: "geojson", data: `${location.origin}${sketchUrl}` },
  };
  // MapLibre would fetch a GeoJSON source even if no layer drew it.
  const used = Object.entries(available).filter(([name]) =>
    data.some((layer) => "source" in layer && layer.source === name),
  );
  const isLabel = ({ type }: { type: string }): boolean => type === "symbol";
  return {
    ...basemap,
    sources: {
      ...basemap.sources,
      ...Object.fromEntries(used),
      overlays: { type: "geojson", data: overlayFeatures(scene) },
    },
    layers: [
      ...basemap.layers.filter((layer) => !isLabel(layer)),
      ...data,
      ...OVERLAY_LAYERS.slice(0, FIRST_ABOVE_NAMES),
      ...basemap.layers.filter(isLabel),
      ...OVERLAY_LAYERS.slice(FIRST_ABOVE_NAMES),
    ],
  };
}
