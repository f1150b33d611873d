import { bbox, booleanPointInPolygon, polygon } from "@turf/turf";
import { NO_GRADE } from "@/lib/damage/grades";
import { normalQuantile } from "@/lib/numerics/normal";
import type { Bounds } from "./bounds";
import { headlineOf } from "./headline";
import type { MapData, Totals } from "./map-data";
import { forPlacesWithin } from "./places-within";
import { totalsByGroup } from "./totals";

/** The totals inside a drawn shape. */
export function shapeTotals(map: MapData, corners: [lon: number, lat: number][]): Totals {
  const shape = polygon([[...corners, corners[0]]]);
  const { lon, lat, grades } = map.places;
  const { severeLow, severeHigh } = map.details;
  const isInside = new Uint8Array(lon.length);
  let low = 0;
  let high = 0;
  forPlacesWithin(map, bbox(shape) as Bounds, (place) => {
    if (!booleanPointInPolygon([lon[place], lat[place]], shape)) return;
    isInside[place] = 1;
    if (!severeLow || grades.estimate[place] === NO_GRADE) return;
    low += severeLow[place];
    high += severeHigh[place];
  });

  const [totals] = totalsByGroup(map, map.summary.totals.estimated !== null, 1, (place) => isInside[place] - 1);
  const { estimated } = headlineOf(totals);
  if (estimated === null || !map.summary.totals.severeInterval || !severeLow) return totals;
  // As if the model erred the same way for every building, with the luck of single buildings on top.
  const luck = normalQuantile(0.95) * Math.sqrt(estimated * (1 - estimated / totals.estimatedBuildings));
  const below = Math.max(0, estimated - Math.hypot(estimated - low, luck));
  return {
    ...totals,
    severeInterval: [below, Math.min(totals.estimatedBuildings, estimated + Math.hypot(high - estimated, luck))],
  };
}
