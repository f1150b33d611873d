import type { Position } from "geojson";
import type { Positions } from "@/lib/damage/buildings";
import type { Boundary } from "@/lib/formats/reading";
import { type AreaLevel, collectLevel, NO_AREA } from "./area";
import { BoundaryIndex, hasSurface, OUTSIDE } from "./boundary-index";

/** Files are simplified apart, so a district's outline strays a little over its province's. */
const CONTAINED_SHARE = 0.8;

function container(samples: Position[], above: BoundaryIndex): number {
  const holders = samples.map(([lon, lat]) => above.holding(lon, lat)).filter((holder) => holder !== OUTSIDE);
  // A value held by most of a sorted list stands in its middle.
  const commonest = holders.sort((a, b) => a - b)[holders.length >> 1];
  const votes = holders.filter((holder) => holder === commonest).length;
  return votes >= CONTAINED_SHARE * holders.length && 2 * votes > samples.length ? commonest : OUTSIDE;
}

function holdsAny(index: BoundaryIndex, { lon, lat }: Positions): boolean {
  return lon.some((_, row) => index.holding(lon[row], lat[row]) !== OUTSIDE);
}

/** One level for each list that holds a site, largest areas first. */
export function boundaryLevels(sites: Positions, lists: Boundary[][]): AreaLevel[] {
  const indexes = lists
    .map((list) => list.filter(hasSurface))
    .filter((list) => list.length > 0)
    .map((list) => new BoundaryIndex(list))
    .filter((index) => holdsAny(index, sites))
    .sort((a, b) => a.typicalSquareDegrees - b.typicalSquareDegrees);

  // From the smallest areas upward, a site follows its area into the parent, so that totals add up across levels.
  const holders = new Int32Array(sites.lon.length).fill(OUTSIDE);
  const levels = indexes.map((index, at) => {
    const above: BoundaryIndex | undefined = indexes[at + 1];
    const parents = new Int32Array(index.boundaries.length).fill(OUTSIDE);
    const level = collectLevel(
      "boundaries",
      holders.length,
      (row) => {
        if (holders[row] === OUTSIDE) holders[row] = index.holdingOrBeside(sites.lon[row], sites.lat[row]);
        return holders[row];
      },
      (holder) => {
        if (holder === OUTSIDE) return { id: NO_AREA, name: "Outside the boundaries", parent: null, geometry: null };
        if (above) parents[holder] = container(index.samplesOf(holder), above);
        const { id, name, geometry } = index.boundaries[holder];
        return { id, name, geometry, parent: above?.boundaries[parents[holder]]?.id ?? null };
      },
    );
    holders.set(holders.map((holder) => (holder === OUTSIDE ? OUTSIDE : parents[holder])));
    return level;
  });
  return levels.reverse();
}
