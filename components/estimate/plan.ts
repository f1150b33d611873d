import type { Feature, FeatureCollection } from "geojson";
import type { Plan } from "@/lib/server/estimates/plan-inspections.worker";

export function walksOf({ stops }: Plan): Plan["stops"][] {
  const walks: Plan["stops"][] = [];
  for (const stop of stops) {
    walks[stop.team - 1] ??= [];
    walks[stop.team - 1].push(stop);
  }
  return walks;
}

export function walkFeatures(plan: Plan): FeatureCollection {
  const lines = walksOf(plan)
    .filter(({ length }) => length > 1)
    .map(
      (walk): Feature => ({
        type: "Feature",
        properties: {},
        geometry: { type: "LineString", coordinates: walk.map(({ lon, lat }) => [lon, lat]) },
      }),
    );
  const points = plan.stops.map(
    ({ lon, lat, team, order }): Feature => ({
      type: "Feature",
      properties: { team, order },
      geometry: { type: "Point", coordinates: [lon, lat] },
    }),
  );
  return { type: "FeatureCollection", features: [...lines, ...points] };
}
