import type { Sites } from "@/lib/damage/buildings";
import type { Boundary } from "@/lib/formats/reading";
import type { Area, AreaLevel } from "./area";
import { boundaryLevels } from "./boundary-levels";
import { namedLevels } from "./named-levels";

function namesakes(areas: Area[]): Area[][] {
  const byLabel = new Map<string, Area[]>();
  for (const area of areas) {
    const group = byLabel.get(area.label);
    if (group) group.push(area);
    else byLabel.set(area.label, [area]);
  }
  return [...byLabel.values()].filter((group) => group.length > 1);
}

function tellNamesakesApart({ areas }: AreaLevel, above: AreaLevel | undefined): void {
  const parentLabels = new Map(above?.areas.map(({ id, label }) => [id, label]));
  for (const area of namesakes(areas).flat()) {
    if (area.parent) area.label = `${area.name} (${parentLabels.get(area.parent)})`;
  }
  for (const group of namesakes(areas)) {
    for (const [at, area] of group.sort((a, b) => (a.id < b.id ? -1 : 1)).entries()) area.label += ` ${at + 1}`;
  }
}

/**
 * Puts every site in one area of each level, largest areas first. Levels come from the boundary lists that hold any
 * site, or else from the sites' `province` and `district`, or else from a hexagon grid.
 */
export async function assignAreas(sites: Sites, boundaryLists: Boundary[][] = []): Promise<AreaLevel[]> {
  let levels = boundaryLevels(sites, boundaryLists);
  if (levels.length === 0) levels = namedLevels(sites);
  // The hexagon library takes longer to load than the other ways take to run.
  if (levels.length === 0) levels = [(await import("./hexagon-level")).hexagonLevel(sites)];
  for (const [at, level] of levels.entries()) tellNamesakesApart(level, levels[at - 1]);
  return levels;
}
