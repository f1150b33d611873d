import { GRADES } from "@/lib/damage/grades";
import type { Station } from "@/lib/shaking/shock";
import { buildingColumns } from "./building-columns";
import { InputError } from "./input-error";
import type { BoundaryReading, Reading } from "./reading";
import type { OutputColumn } from "./write-table";

const STATION_COLUMNS: Record<string, Exclude<keyof Station, "code">> = {
  lon: "lon",
  lat: "lat",
  pga_gal: "pgaGal",
  pga_ns_gal: "pgaNsGal",
  pga_ew_gal: "pgaEwGal",
  pga_ud_gal: "pgaUdGal",
  vs30: "vs30",
  rjb_km: "rjbKm",
  rrup_km: "rrupKm",
  repi_km: "repiKm",
  rhyp_km: "rhypKm",
  duration_s: "durationS",
};

/** What was read, as a clean table. */
export function readingColumns(reading: Exclude<Reading, BoundaryReading>): OutputColumn[] {
  switch (reading.kind) {
    case "survey":
    case "inventory":
      return buildingColumns(reading.table, reading.kind === "survey" ? reading.source : null);
    case "stations":
      return [
        { name: "code", values: reading.stations.map(({ code }) => code) },
        ...Object.entries(STATION_COLUMNS).map(([name, key]) => ({
          name,
          values: reading.stations.map((station) => station[key] ?? Number.NaN),
        })),
      ];
    case "vs30": {
      const { codes, lon, lat, vs30 } = reading.points;
      return Object.entries({ code: codes, lon, lat, vs30 }).flatMap(([name, values]) =>
        values ? { name, values } : [],
      );
    }
    case "totals":
      return [
        { name: "name", values: reading.rows.map(({ name }) => name) },
        ...GRADES.map((name, grade) => ({
          name,
          values: reading.rows.map(({ counts }) => counts[grade] ?? Number.NaN),
        })),
      ];
    case "rupture":
      throw new InputError("The file is a rupture, which has no table.");
  }
}
