import { ungraded } from "@/lib/register/register";
import type { AssembledEvent, MapEstimate } from "./build-map";
import type { MapData } from "./map-data";
import { carryOver } from "./place-estimates";

/** Keeps the last estimate on the map, marked out of date, while the next one is made. */
export function staleEstimate(event: AssembledEvent, earlier: MapData): MapEstimate | null {
  const { estimate } = earlier.summary;
  if (!estimate) return null;
  const places = carryOver(
    earlier,
    event.register,
    event.listings.map(({ id }) => id),
    ungraded(event.register),
  );
  return {
    summary: { ...estimate, isStale: true, gradeIntervals: null },
    places,
    totals: null,
    rate: earlier.contours.rate,
  };
}
