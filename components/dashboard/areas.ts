import type { SWRResponse } from "swr";
import { headlineOf } from "@/lib/maps/headline";
import type { Area } from "@/lib/maps/map-data";
import { sum } from "@/lib/numerics/vectors";
import { type RequestError, useResource } from "../api/request";
import { setView } from "./view";

export function useAreas(mapUrl: string | undefined, level: number): SWRResponse<Area[], RequestError> {
  return useResource<Area[]>(mapUrl && level >= 0 ? `${mapUrl}/areas/${level}` : null, { shouldRetryOnError: false });
}

export function rateOf(area: Area): number {
  const { total, outOf } = headlineOf(area);
  return outOf > 0 ? total / outOf : -1;
}

const MEASURES = {
  total: (area: Area): number => headlineOf(area).total,
  rate: rateOf,
  inspected: (area: Area): number => sum(area.inspected),
};

export type AreaOrder = keyof typeof MEASURES | "name";

/** Names go from A to Z, and figures from the largest down. */
export function rankAreas(areas: Area[], order: AreaOrder, locale?: string): Area[] {
  return areas.toSorted(
    order === "name"
      ? (a, b) => a.name.localeCompare(b.name, locale)
      : (a, b) => MEASURES[order](b) - MEASURES[order](a),
  );
}

export function showArea({ id, bounds }: Area, areaLevel: number): void {
  setView({ areaId: id, areaLevel, destination: { bounds } });
}
