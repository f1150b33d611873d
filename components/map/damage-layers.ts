import type { ExpressionSpecification as Expression, LayerSpecification } from "maplibre-gl";
import { NO_GRADE_COLOUR } from "@/lib/damage/palette";
import type { MapSummary } from "@/lib/maps/map-data";
import { sum } from "@/lib/numerics/vectors";
import { BUILDINGS_FROM_ZOOM, CELLS_FROM_ZOOM, type Mark, UNKNOWN_CHANNEL } from "@/lib/tiles/marks";
import { byZoom, cellGrade, channel, countOf, gradeColour } from "./expressions";
import { MARK_OUTLINE } from "./mark-shapes";
import { HEAT, heatGrades } from "./ramps";
import { heatMarks, type MapSource, type Scene } from "./scene";

/** At the zoom of a region, this share of all that is counted, in one spot, is the darkest red. */
const DARKEST_SHARE = 0.03;
const OVERLAPPING = { "icon-allow-overlap": true, "icon-ignore-placement": true } as const;
/** A cell's marks stand side by side in it, so that none hides another. */
const CELL_OFFSETS: Partial<Record<Mark, [number, number]>> = { imagery: [5, -5], block: [-5, -5] };

function heatLayer({ grades, marks }: Scene, summary: MapSummary): LayerSpecification {
  const counted = { marks: heatMarks(summary, marks), grades: heatGrades(grades) };
  const byMark = {
    field: summary.totals.inspected,
    estimate: summary.totals.estimated,
    imagery: summary.imagery,
    block: summary.blocks,
  };
  const total = sum(counted.marks.flatMap((mark) => counted.grades.map((grade) => byMark[mark]?.[grade] ?? 0)));
  const count = countOf(counted.marks, counted.grades);
  return {
    id: "heat",
    type: "heatmap",
    source: "cells",
    "source-layer": "heat",
    maxzoom: CELLS_FROM_ZOOM,
    filter: [">", count, 0],
    paint: {
      "heatmap-weight": ["/", count, Math.max(1, total * DARKEST_SHARE)],
      "heatmap-intensity": byZoom(5, 0.6, 7, 1.2, 10, 5),
      "heatmap-radius": byZoom(5, 14, 10, 24),
      "heatmap-opacity": 0.9,
      "heatmap-color": [
        "interpolate",
        ["linear"],
        ["heatmap-density"],
        0,
        `${HEAT[0][1]}00`,
        ...HEAT.flat(),
      ] as Expression,
    },
  };
}

function markSymbols(
  mark: Mark,
  grades: number[],
  from: { source: string; "source-layer": string; maxzoom: number },
  size: number,
): LayerSpecification {
  const count = countOf([mark], grades);
  const grade = cellGrade(mark, grades);
  return {
    id: `${from.source}-${from["source-layer"]}-${mark}`,
    type: "symbol",
    ...from,
    filter: [">=", count, 0.5],
    layout: {
      ...OVERLAPPING,
      "icon-image": ["concat", `${mark}-`, grade],
      "icon-size": ["interpolate", ["linear"], count, 1, 0.65 * size, 20, size],
      "icon-offset": CELL_OFFSETS[mark] ?? [0, 0],
      "symbol-sort-key": grade,
    },
  };
}

function cellLayers({ grades, marks }: Scene, source: string, maxzoom: number): LayerSpecification[] {
  const from = { source, "source-layer": "cells", maxzoom };
  const unknown: LayerSpecification = {
    id: `${source}-cells-unknown`,
    type: "fill",
    ...from,
    filter: [">", channel(UNKNOWN_CHANNEL), 0],
    paint: { "fill-color": NO_GRADE_COLOUR, "fill-opacity": 0.3 },
  };
  const estimate: LayerSpecification = {
    id: `${source}-cells-estimate`,
    type: "fill",
    ...from,
    filter: [">=", countOf(["estimate"], grades), 0.5],
    paint: { "fill-pattern": ["concat", "hatch-", cellGrade("estimate", grades)] },
  };
  const seen = marks
    .filter((mark) => mark !== "estimate")
    .map((mark) => markSymbols(mark, grades, from, mark === "field" ? 1 : 0.75));
  return [unknown, ...(marks.includes("estimate") ? [estimate] : []), ...seen];
}

export function placeLayers({ grades, marks }: Scene): LayerSpecification[] {
  const from = { source: "places", "source-layer": "places", minzoom: BUILDINGS_FROM_ZOOM };
  const radius = (share: number): Expression => byZoom(14, 3 * share, 16, 6.5 * share, 19, 13 * share);
  const shown = (mark: Mark): Expression => [
    "in",
    ["coalesce", ["get", mark], -1],
    ["literal", marks.includes(mark) ? grades : []],
  ];
  const disc = (mark: Mark): LayerSpecification => ({
    id: `places-${mark}`,
    type: "circle",
    ...from,
    filter: shown(mark),
    // The worst is drawn last, where several share a point.
    layout: { "circle-sort-key": ["get", mark] },
    paint: {
      "circle-radius": radius(1),
      "circle-color": gradeColour(["get", mark]),
      "circle-stroke-color": MARK_OUTLINE,
      "circle-stroke-width": mark === "field" ? 1 : 0.4,
    },
  });
  const symbol = (mark: Mark, size: number): LayerSpecification => ({
    id: `places-${mark}`,
    type: "symbol",
    ...from,
    filter: shown(mark),
    layout: {
      ...OVERLAPPING,
      "icon-image": ["concat", `${mark}-`, ["get", mark]],
      "icon-size": byZoom(14, 0.5 * size, 16, size, 19, 1.6 * size),
      // Beside the building's own mark, if it has one.
      "icon-offset": [
        "case",
        ["any", ["has", "field"], ["has", "estimate"]],
        ["literal", [8, -8]],
        ["literal", [0, 0]],
      ],
      "symbol-sort-key": ["get", mark],
    },
  });
  return [
    symbol("block", 1.7),
    {
      id: "places-unknown",
      type: "circle",
      ...from,
      filter: ["has", "unknown"],
      paint: { "circle-radius": radius(0.55), "circle-color": NO_GRADE_COLOUR },
    },
    disc("estimate"),
    {
      id: "places-estimate-hole",
      type: "circle",
      ...from,
      filter: shown("estimate"),
      paint: {
        "circle-radius": radius(0.45),
        "circle-color": "#fff",
        "circle-stroke-color": MARK_OUTLINE,
        "circle-stroke-width": 0.4,
      },
    },
    disc("field"),
    symbol("imagery", 0.9),
  ];
}

/** A heatmap or marks from far, cells in between, and single buildings up close. */
export function damageLayers(scene: Scene, { summary, publicView }: MapSource): LayerSpecification[] {
  const marks = scene.marks.toSorted((a, b) => Number(b === "estimate") - Number(a === "estimate"));
  const far = { source: "cells", "source-layer": "heat", maxzoom: CELLS_FROM_ZOOM };
  const unknown: LayerSpecification = {
    id: "far-unknown",
    type: "circle",
    ...far,
    filter: [">", channel(UNKNOWN_CHANNEL), 0],
    paint: { "circle-radius": 2.5, "circle-color": NO_GRADE_COLOUR, "circle-opacity": 0.5 },
  };
  return [
    unknown,
    ...(scene.layer === "count"
      ? [heatLayer(scene, summary)]
      : marks.map((mark) => markSymbols(mark, scene.grades, far, mark === "estimate" ? 0.8 : 0.5))),
    ...cellLayers(scene, "cells", publicView ? 24 : BUILDINGS_FROM_ZOOM),
    // A tile too full for single buildings still comes as cells.
    ...(publicView ? [] : cellLayers(scene, "places", 24)),
    ...placeLayers(scene),
  ];
}
