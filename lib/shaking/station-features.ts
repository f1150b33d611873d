import type { Positions } from "@/lib/damage/buildings";
import { InputError } from "@/lib/formats/input-error";
import type { Feature, FeatureTable } from "@/lib/learning/learner";
import { median } from "@/lib/numerics/median";
import { NEAREST_STATION_COUNT, nearestStations } from "./nearest-stations";
import { type SourceDistances, sourceDistances } from "./rupture-distances";
import type { Shock } from "./shock";
import { DEFAULT_VS30 } from "./site-vs30";
import { validateShock } from "./validate-shock";

const SOIL_CLASS_VS30 = [360, 760, 1500];
const DISTANCES = { rjb_km: "rjbKm", rrup_km: "rrupKm", repi_km: "repiKm", rhyp_km: "rhypKm" } as const;

/** Gaps take the median of the other stations, as in the publication, or `fallback` if no station has a value. */
function withoutGaps(values: (number | null)[], fallback: number): number[] {
  const known = values.filter((value) => value !== null);
  const typical = known.length ? median(known) : fallback;
  return values.map((value) => value ?? typical);
}

/** The ten values that belong to a station, whichever building looks at it. */
function stationColumns({ stations, rupture }: Shock): Record<string, number[]> {
  const hasGaps = stations.some((station) => Object.values(DISTANCES).some((key) => station[key] === null));
  const computed = rupture && hasGaps ? sourceDistances(rupture, stations) : null;
  const distance = (key: keyof SourceDistances): number[] =>
    withoutGaps(
      stations.map((station, index) => station[key] ?? computed?.[index][key] ?? null),
      0,
    );
  const vs30 = withoutGaps(
    stations.map((station) => station.vs30),
    DEFAULT_VS30,
  );
  return {
    index: stations.map((_, index) => index),
    pga_ns_gal: stations.map((station) => station.pgaNsGal ?? station.pgaGal),
    pga_ew_gal: stations.map((station) => station.pgaEwGal ?? station.pgaGal),
    pga_ud_gal: stations.map((station) => station.pgaUdGal ?? station.pgaGal),
    ...Object.fromEntries(Object.entries(DISTANCES).map(([name, key]) => [name, distance(key)])),
    vs30,
    soil_class: vs30.map((speed) => 1 + SOIL_CLASS_VS30.filter((bound) => speed >= bound).length),
  };
}

function gather(values: Float32Array, indexes: Uint32Array): Float32Array {
  const gathered = new Float32Array(indexes.length);
  for (let row = 0; row < indexes.length; row++) gathered[row] = values[indexes[row]];
  return gathered;
}

/**
 * Eleven values for each of a position's six nearest stations, named `station1_distance_km` to `station6_soil_class`.
 * With fewer than six stations the furthest is repeated, so the table always has 66 columns and no gap.
 */
export function stationFeatures(positions: Positions, shock: Shock): FeatureTable {
  if (shock.stations.length === 0) {
    throw new InputError("The six-station features need a station table, and this shock has no stations.");
  }
  validateShock(shock);
  const rowCount = positions.lon.length;
  const nearest = nearestStations(positions, shock.stations);
  const columns = Object.entries(stationColumns(shock));
  const stationOfRow = new Uint32Array(rowCount);
  const features: Feature[] = [];
  for (let rank = 0; rank < NEAREST_STATION_COUNT; rank++) {
    const place = Math.min(rank, nearest.count - 1);
    const distancesKm = new Float32Array(rowCount);
    for (let row = 0; row < rowCount; row++) {
      stationOfRow[row] = nearest.indexes[row * nearest.count + place];
      distancesKm[row] = nearest.distancesKm[row * nearest.count + place];
    }
    features.push({ name: `station${rank + 1}_distance_km`, values: distancesKm });
    for (const [name, values] of columns) {
      features.push({ name: `station${rank + 1}_${name}`, values: gather(Float32Array.from(values), stationOfRow) });
    }
  }
  return { rowCount, features };
}

/** What a reader of `stationFeatures` must know about this shock. */
export function stationFeatureNotes({ stations, rupture }: Shock): string[] {
  const notes: string[] = [];
  if (stations.length < NEAREST_STATION_COUNT) {
    const count = stations.length === 1 ? "is only 1 station" : `are only ${stations.length} stations`;
    notes.push(`The method uses six stations, and there ${count}: the furthest is repeated.`);
  }
  if (!rupture?.rings.length && stations.some((station) => station.rjbKm === null)) {
    notes.push(
      rupture
        ? "With no fault outline, the stations' missing distances to the rupture are measured to the hypocentre."
        : "With no rupture or epicentre, the stations' missing distances to the source cannot be worked out.",
    );
  }
  return notes;
}
