import { featureCollection, isobands, point, truncate } from "@turf/turf";
import type { FeatureCollection } from "geojson";
import type { Positions } from "@/lib/damage/buildings";
import type { ShakingGrid } from "@/lib/shaking/shaking-grid";

/** Fine enough for a region, and small enough for a phone. */
export const CONTOUR_CELLS = 6000;

type Grid = Pick<ShakingGrid, "bounds" | "columns" | "rows">;

export function cellCentres({ bounds: [west, south, east, north], columns, rows }: Grid): Positions {
  const lon = new Float64Array(rows * columns).map(
    (_, cell) => west + ((east - west) * ((cell % columns) + 0.5)) / columns,
  );
  return { lon, lat: lon.map((_, cell) => north - ((north - south) * (Math.floor(cell / columns) + 0.5)) / rows) };
}

/** Filled bands, each with the break that it starts `from`. */
export function contoursOf(grid: Grid, values: ArrayLike<number>, breaks: number[]): FeatureCollection {
  const { lon, lat } = cellCentres(grid);
  const points = featureCollection(Array.from(values, (value, cell) => point([lon[cell], lat[cell]], { value })));
  const bands = isobands(points, [...breaks, Number.MAX_SAFE_INTEGER], { zProperty: "value" });
  const features = bands.features.map((band, index) => ({ ...band, properties: { from: breaks[index] } }));
  return truncate(featureCollection(features.filter(({ geometry }) => geometry.coordinates.length > 0)), {
    precision: 3,
  });
}
