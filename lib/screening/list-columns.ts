import type { OutputColumn } from "@/lib/formats/write-table";
import { DAMAGE_LEVELS, damageLevelOf } from "./damage-levels";
import { middleOf } from "./official-score";
import type { PriorityList, ScreenedBuilding } from "./priority-list";

const SCOPE_NOTES = { too_tall: "over 7 storeys: no official score", not_concrete: "not reinforced concrete" };

function numbers(
  buildings: ScreenedBuilding[],
  name: string,
  numberOf: (building: ScreenedBuilding) => number | null | undefined,
): OutputColumn {
  return { name, values: Float64Array.from(buildings, (building) => numberOf(building) ?? Number.NaN) };
}

function positionColumns(buildings: ScreenedBuilding[]): OutputColumn[] {
  if (!buildings.some(({ at }) => at)) return [];
  return [numbers(buildings, "lon", ({ at }) => at?.[0]), numbers(buildings, "lat", ({ at }) => at?.[1])];
}

/** `score` is empty unless the answers settle it. */
export function listColumns({ buildings, hasModel }: PriorityList): OutputColumn[] {
  const texts = (name: string, textOf: (building: ScreenedBuilding) => string | null): OutputColumn => ({
    name,
    values: buildings.map((building) => textOf(building) ?? ""),
  });
  const ofModel = (): OutputColumn[] => [
    numbers(buildings, "risk_level", ({ risk }) => risk?.level),
    texts("damage_level", ({ risk }) => risk && DAMAGE_LEVELS[damageLevelOf(risk.level)]),
    numbers(buildings, "risk_rank", ({ risk }) => risk?.rank),
    texts("source", ({ risk }) => risk && "estimate"),
  ];
  return [
    texts("id", ({ id }) => id),
    numbers(buildings, "score", ({ score }) => (score?.low === score?.high ? score?.low : null)),
    numbers(buildings, "rank", ({ rank }) => rank),
    numbers(buildings, "score_low", ({ score }) => score?.low),
    numbers(buildings, "score_high", ({ score }) => score?.high),
    ...(hasModel ? ofModel() : []),
    texts("zone", ({ zones }) => zones),
    texts("soil_class", ({ soilClass }) => soilClass),
    { ...numbers(buildings, "sds", ({ sds }) => sds), decimals: 3 },
    texts("unknown", ({ unknown }) => unknown.join(" ")),
    texts("note", ({ outOfScope }) => outOfScope && SCOPE_NOTES[outOfScope]),
    ...positionColumns(buildings),
  ];
}

/** An inventory of the buildings that have a position. It names no damage, so that it can never pass for a survey. */
export function traitColumns(list: PriorityList): OutputColumn[] {
  const buildings = list.buildings.filter(({ at }) => at);
  return [
    { name: "id", values: buildings.map(({ id }) => id) },
    ...positionColumns(buildings),
    numbers(buildings, "screening_score", ({ score }) => score && middleOf(score)),
    ...(list.hasModel ? [numbers(buildings, "screening_risk", ({ risk }) => risk?.level)] : []),
  ];
}
