// What a public link may see. Everything that it is sent is made here, from nothing finer.
import { NO_GRADE } from "@/lib/damage/grades";
import { sum } from "@/lib/numerics/vectors";
import { forEachCell, type MapPlaces, withRunningTotals } from "@/lib/tiles/map-index";
import { BUILDINGS_FROM_ZOOM, MARKS, PUBLIC_CELL_ZOOM, PUBLIC_LAST_TILE_ZOOM } from "@/lib/tiles/marks";
import { type TileAddress, vectorTile } from "@/lib/tiles/vector-tile";
import type { Bounds } from "./bounds";
import type { AreaLevel, MapData, MapSummary, Totals } from "./map-data";

/** Inspected and estimated buildings each need this many, since each has its own counts. */
const SMALLEST_GROUP = 10;
/** About a kilometre: an exact edge would be some building's position. */
const EDGE_STEPS_PER_DEGREE = 100;

export interface PublicMap {
  levels: AreaLevel[];
  /** Null for a tile that the link does not grant. */
  tile(address: TileAddress, showsBuildings: boolean): Uint8Array | null;
}

const unlessFew = (counts: number[]): number[] => (sum(counts) < SMALLEST_GROUP ? counts.map(() => 0) : counts);

function blur([west, south, east, north]: Bounds): Bounds {
  const down = (degrees: number): number => Math.floor(degrees * EDGE_STEPS_PER_DEGREE) / EDGE_STEPS_PER_DEGREE;
  return [down(west), down(south), -down(-east), -down(-north)];
}

/** Estimates are in whole buildings, so that subtracting one figure from another cannot lay one building's bare. */
function publicTotals({
  buildings,
  inspected,
  needRevisit,
  estimatedBuildings,
  estimated,
  severeInterval,
  occupants,
}: Totals): Totals {
  const shown = estimatedBuildings >= SMALLEST_GROUP ? estimated : null;
  const withheld: Totals["withheld"] = [];
  if (sum(unlessFew(inspected)) < sum(inspected)) withheld.push("field");
  if (estimated && estimatedBuildings > 0 && !shown) withheld.push("estimate");
  const isWhole = withheld.length === 0;
  return {
    buildings,
    inspected: unlessFew(inspected),
    needRevisit,
    withheld,
    estimatedBuildings: shown ? estimatedBuildings : 0,
    estimated: shown?.map(Math.round) ?? null,
    severeInterval: shown && severeInterval && [Math.floor(severeInterval[0]), Math.ceil(severeInterval[1])],
    occupants:
      occupants && isWhole && occupants.buildings >= SMALLEST_GROUP
        ? {
            buildings: occupants.buildings,
            inspected: 0,
            estimated: Math.round((occupants.inspected + occupants.estimated) / SMALLEST_GROUP) * SMALLEST_GROUP,
          }
        : null,
  };
}

export function publicSummary(summary: MapSummary): MapSummary {
  const { bounds, imagery, blocks, notAssessed, unlisted, inventoryGrades, isComplete, levels, contours, estimate } =
    summary;
  const totals = publicTotals(summary.totals);
  return {
    ...{ totals, notAssessed, unlisted, inventoryGrades, isComplete, levels, contours },
    bounds: bounds && blur(bounds),
    imagery: unlessFew(imagery),
    blocks: unlessFew(blocks),
    matched: {},
    // A model's notes may quote text from files.
    estimate:
      estimate && !estimate.ifDamaged
        ? { ...estimate, notes: [], gradeIntervals: totals.estimated && estimate.gradeIntervals }
        : null,
  };
}

function publicLevel({ name, areas, geometries }: AreaLevel): AreaLevel {
  const shown = areas.filter(({ buildings }) => buildings >= SMALLEST_GROUP);
  return {
    name,
    geometries,
    areas: shown.map((area) => {
      const [lon, lat] = blur([...area.centre, ...area.centre]);
      const { id, name, parentId, official } = area;
      return { ...publicTotals(area), id, name, parentId, official, centre: [lon, lat], bounds: blur(area.bounds) };
    }),
  };
}

/** Blanks each kind of mark in every finest public cell that has too few of it. Coarser cells are sums of what is left. */
function withoutSmallGroups({ places, index, summary }: MapData): MapPlaces {
  const grades = Object.fromEntries(MARKS.map((mark) => [mark, places.grades[mark].slice()])) as MapPlaces["grades"];
  const isUnknown = places.isUnknown.slice();
  if (summary.estimate?.ifDamaged) grades.estimate.fill(NO_GRADE);
  const columns: [Int8Array | Uint8Array, blank: number][] = [
    [isUnknown, 0],
    ...MARKS.map((mark): [Int8Array, number] => [grades[mark], NO_GRADE]),
  ];
  forEachCell(index, PUBLIC_CELL_ZOOM, 0, index.order.length, (from, to) => {
    for (const [column, blank] of columns) {
      let count = 0;
      for (let at = from; at < to; at++) count += Number(column[index.order[at]] !== blank);
      for (let at = from; count < SMALLEST_GROUP && at < to; at++) column[index.order[at]] = blank;
    }
  });
  return { ...places, grades, isUnknown };
}

export function publicMap(map: MapData): PublicMap {
  const grouped = withoutSmallGroups(map);
  const groupedIndex = withRunningTotals(grouped, map.index);
  const count = map.kind.length;
  const observed: MapPlaces = {
    ...map.places,
    grades: { ...map.places.grades, estimate: new Int8Array(count).fill(NO_GRADE) },
    isUnknown: new Uint8Array(count),
  };
  const observedIndex = withRunningTotals(observed, map.index);
  return {
    levels: map.levels.map(publicLevel),
    tile(address, showsBuildings) {
      if (address.z <= PUBLIC_LAST_TILE_ZOOM) return vectorTile(grouped, groupedIndex, address, Math.round);
      return showsBuildings && address.z >= BUILDINGS_FROM_ZOOM ? vectorTile(observed, observedIndex, address) : null;
    },
  };
}
