"use client";
import { Map as MapLibreMap, type MapMouseEvent, NavigationControl, ScaleControl, setWorkerUrl } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import { Notice } from "../controls/Notice";
import { addIcons } from "./icons";
import type { Camera, Destination, LonLat, Scene } from "./scene";
import { styleOf } from "./style";
import { useBasemap } from "./use-basemap";
import "maplibre-gl/dist/maplibre-gl.css";
import "./map.css";

export interface MapClick {
  at: LonLat;
  place?: number;
  areaId?: string;
  pinId?: string;
  /** On a cell or on the heat, where there is more to see closer up. */
  isAggregate: boolean;
}

export interface MapProps {
  scene: Scene;
  destination: Destination | null;
  onCamera?(camera: Camera): void;
  onClick?(click: MapClick): void;
  /** A picture for a page: no controls and no movement, and it can be printed. */
  isStill?: boolean;
  /** The dashboard's tools and key lie over it. */
  hasTools?: boolean;
}

/** A fingertip is wider than a building. */
const REACH_PX = 9;
const PRINT_PIXEL_RATIO = 2.5;
/** Clear of the tools above and the key below. */
const PADDING = { top: 70, bottom: 130, left: 30, right: 30 };

function describeClick(map: MapLibreMap, { point, lngLat }: MapMouseEvent): MapClick {
  const near = map.queryRenderedFeatures([
    [point.x - REACH_PX, point.y - REACH_PX],
    [point.x + REACH_PX, point.y + REACH_PX],
  ]);
  const places = near.flatMap(({ id, source, geometry }) =>
    source === "places" && geometry.type === "Point"
      ? { place: Number(id), px: map.project(geometry.coordinates as LonLat).dist(point) }
      : [],
  );
  return {
    at: lngLat.wrap().toArray(),
    place: places.sort((a, b) => a.px - b.px)[0]?.place,
    areaId: map.queryRenderedFeatures(point).find(({ source }) => source === "areas")?.properties.id,
    pinId: near.find(({ layer }) => layer.id === "pins")?.properties.id,
    isAggregate: near.some(({ sourceLayer }) => sourceLayer === "cells" || sourceLayer === "heat"),
  };
}

export function MapCanvas({
  scene,
  destination,
  onCamera,
  onClick,
  isStill = false,
  hasTools = false,
}: MapProps): ReactNode {
  const t = useTranslations("dashboard.map");
  const holder = useRef<HTMLDivElement>(null);
  const hasMoved = useRef(false);
  const [map, setMap] = useState<MapLibreMap | "unsupported" | null>(null);
  const [hasStyle, setHasStyle] = useState(false);
  const basemap = useBasemap();
  const clicked = useEffectEvent((click: MapClick) => onClick?.(click));
  const moved = useEffectEvent((camera: Camera) => onCamera?.(camera));

  useEffect(() => {
    if (!holder.current) return;
    setWorkerUrl("/map/worker.mjs");
    let created: MapLibreMap;
    try {
      created = new MapLibreMap({
        container: holder.current,
        style: { version: 8, sources: {}, layers: [] },
        center: [35, 39],
        zoom: 4,
        maxZoom: 19,
        maxPitch: 0,
        dragRotate: false,
        interactive: !isStill,
        pixelRatio: isStill ? PRINT_PIXEL_RATIO : undefined,
        canvasContextAttributes: { preserveDrawingBuffer: isStill },
        locale: {
          "Map.Title": t("title"),
          "NavigationControl.ZoomIn": t("zoomIn"),
          "NavigationControl.ZoomOut": t("zoomOut"),
        },
      });
    } catch {
      return setMap("unsupported");
    }
    created.touchZoomRotate.disableRotation();
    if (!isStill) created.addControl(new NavigationControl({ showCompass: false }), "bottom-right");
    created.addControl(new ScaleControl(), "bottom-right");
    created.on("style.load", () => {
      addIcons(created);
      setHasStyle(true);
    });
    created.on("click", (event) => clicked(describeClick(created, event)));
    created.on("moveend", () => moved({ centre: created.getCenter().toArray(), zoom: created.getZoom() }));
    // Browser tests ask the map what it has drawn.
    Object.assign(holder.current, { map: created });
    setMap(created);
    return () => created.remove();
  }, [isStill, t]);

  useEffect(() => {
    if (!(map instanceof MapLibreMap) || !destination) return;
    const motion = { animate: hasMoved.current, maxDuration: 1500 };
    hasMoved.current = true;
    if ("bounds" in destination)
      map.fitBounds(destination.bounds, { padding: hasTools ? PADDING : 30, maxZoom: 16, ...motion });
    else map.flyTo({ center: destination.centre, zoom: destination.zoom, ...motion });
  }, [map, destination, hasTools]);

  useEffect(() => {
    if (map instanceof MapLibreMap && hasStyle) map.setStyle(styleOf(basemap, scene));
  }, [map, hasStyle, basemap, scene]);

  return (
    <div ref={holder} className="map-canvas" data-testid="map">
      {map === "unsupported" && <Notice tone="warning">{t("unsupported")}</Notice>}
    </div>
  );
}
