"use client";
import { type ReactNode, useMemo, useState } from "react";
import { GRADES } from "@/lib/damage/grades";
import type { MapSummary, ShockView } from "@/lib/maps/map-data";
import { MARKS } from "@/lib/tiles/marks";
import { LazyMap } from "../map/LazyMap";
import { MapKey } from "../map/MapKey";
import type { Scene } from "../map/scene";

interface Props {
  url: string;
  summary: MapSummary;
  shocks: ShockView[] | undefined;
  /** A badge, so that it stays with a picture of the map. */
  simulated: ReactNode;
}

export function ReportMap({ url, summary, shocks, simulated }: Props): ReactNode {
  const [zoom, setZoom] = useState(0);
  const scene = useMemo(
    (): Scene => ({
      source: { url, summary },
      layer: "count",
      grades: GRADES.map((_, grade) => grade),
      marks: [...MARKS],
      areaLevel: 0,
      shocks,
    }),
    [url, summary, shocks],
  );
  const destination = useMemo(() => summary.bounds && { bounds: summary.bounds }, [summary.bounds]);
  return (
    <figure className="report-figure">
      <div className="report-map">
        <LazyMap scene={scene} destination={destination} onCamera={(camera) => setZoom(camera.zoom)} isStill />
        {simulated}
      </div>
      <figcaption>
        <MapKey scene={scene} source={{ url, summary }} zoom={zoom} />
      </figcaption>
    </figure>
  );
}
