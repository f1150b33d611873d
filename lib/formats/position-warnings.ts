import { BoundaryIndex, hasSurface, OUTSIDE } from "@/lib/areas/boundary-index";
import type { Sites, TextColumn } from "@/lib/damage/buildings";
import { foldText } from "@/lib/damage/fold-text";
import { median } from "@/lib/numerics/median";
import type { Rupture } from "@/lib/shaking/shock";
import { haversineKm } from "@/lib/shaking/sphere";
import { counted, listed } from "./meaning/wording";
import type { Boundary } from "./reading";

/** What is known of the event. A rupture with no rings stands for an epicentre. */
export interface Surroundings {
  ruptures: Rupture[];
  /** Of any levels, mixed. */
  boundaries: Boundary[];
}

/** Shaking seldom damages buildings further than this from the fault. */
const FAR_KM = 400;
/** Nearer than this, points are where damage is expected, and no other reading of them is suggested. */
const NEAR_KM = 30;
const SAMPLE_SIZE = 1000;

const SWAP_ADVICE = "Longitude and latitude may be the wrong way round: check the map.";

function distanceWarnings({ lon, lat }: Sites, ruptures: Rupture[], mayBeSwapped: boolean): string[] {
  const places = ruptures.flatMap(({ origin, rings }) => [[origin.lon, origin.lat], ...rings.flat()]);
  if (places.length === 0 || lon.length === 0) return [];
  const distanceKm = (x: number, y: number): number =>
    places.reduce((least, place) => Math.min(least, haversineKm(x, y, place[0], place[1])), Number.POSITIVE_INFINITY);
  const isNear = (row: number): boolean =>
    places.some((place) => haversineKm(lon[row], lat[row], place[0], place[1]) <= FAR_KM);

  const warnings: string[] = [];
  let [far, example] = [0, 0];
  for (let row = 0; row < lon.length; row++) if (!isNear(row) && far++ === 0) example = row;
  if (far > 0) {
    warnings.push(
      `Over ${FAR_KM} km from the earthquake: ${counted(far, "row")}, the first at longitude ${lon[example]}, latitude ${lat[example]}.`,
    );
  }
  const count = Math.min(SAMPLE_SIZE, lon.length);
  const sample = Array.from({ length: count }, (_, at) => Math.floor((at * lon.length) / count));
  const asGiven = median(sample.map((row) => distanceKm(lon[row], lat[row])));
  const swapped = median(
    sample.map((row) => (Math.abs(lon[row]) <= 90 ? distanceKm(lat[row], lon[row]) : Number.MAX_VALUE)),
  );
  if (mayBeSwapped && asGiven > NEAR_KM && swapped < Math.min(FAR_KM, asGiven / 2)) {
    warnings.push(
      `The points lie about ${Math.round(asGiven)} km from the earthquake, and ${Math.round(swapped)} km with the axes swapped. ${SWAP_ADVICE}`,
    );
  }
  return warnings;
}

function areaKey(name: string): string {
  return foldText(name)
    .replace(/ (ili|ilcesi|province|district)$/, "")
    .replaceAll(" ", "");
}

interface NameCheck {
  checked: number;
  outside: number;
  insideIfSwapped: number;
  names: Set<string>;
}

/** Only rows whose name is that of some boundary can be checked. */
function checkNames({ lon, lat }: Sites, column: TextColumn, boundaries: Boundary[]): NameCheck {
  const named = new Map<string, Boundary[]>();
  for (const boundary of boundaries)
    named.set(areaKey(boundary.name), [...(named.get(areaKey(boundary.name)) ?? []), boundary]);
  const rowsOf = column.values.map((): number[] => []);
  for (const [row, code] of column.codes.entries()) rowsOf[code].push(row);

  const check: NameCheck = { checked: 0, outside: 0, insideIfSwapped: 0, names: new Set() };
  for (const [code, name] of column.values.entries()) {
    const areas = name ? named.get(areaKey(name)) : undefined;
    if (!areas) continue;
    const index = new BoundaryIndex(areas);
    check.checked += rowsOf[code].length;
    for (const row of rowsOf[code]) {
      if (index.holdingOrBeside(lon[row], lat[row]) !== OUTSIDE) continue;
      check.outside++;
      check.names.add(name);
      if (index.holding(lat[row], lon[row]) !== OUTSIDE) check.insideIfSwapped++;
    }
  }
  return check;
}

/** Doubts about where a file's rows lie, for its report. In Türkiye a swap of axes stays in range, so only these show it. */
export function positionWarnings(sites: Sites, { ruptures, boundaries }: Surroundings): string[] {
  const warnings: string[] = [];
  let confirmed = false;
  for (const level of ["province", "district"]) {
    const column = sites.traits[level];
    if (!column) continue;
    const { checked, outside, insideIfSwapped, names } = checkNames(sites, column, boundaries.filter(hasSurface));
    // A central district may share its province's name, so a few matches do not show that these are provinces.
    if (checked < sites.lon.length / 2) continue;
    confirmed ||= outside < checked / 2;
    if (outside === 0) continue;
    const swap =
      insideIfSwapped > outside / 2
        ? ` With the axes swapped, ${counted(insideIfSwapped, "row")} would be inside. ${SWAP_ADVICE}`
        : "";
    warnings.push(
      `Outside the ${level} that the row names: ${counted(outside, "row")} (${listed([...names])}).${swap}`,
    );
  }
  return [...distanceWarnings(sites, ruptures, !confirmed), ...warnings];
}
