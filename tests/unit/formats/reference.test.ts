import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readInput } from "@/lib/formats/read-input";
import { median } from "@/lib/numerics/median";
import { stationKey, withStationVs30 } from "@/lib/shaking/site-vs30";
import { hasReferenceData, referencePath } from "../../support/reference-data";
import { fileAt, gradesOf } from "./read";

const stationsIn = async (path: string) =>
  (await readInput(fileAt(referencePath(path)), { kind: "stations" })).stations;
const AFAD_TABLE = "events/turkiye-2023/shocks/1-pazarcik/stations.csv";

describe.skipIf(!hasReferenceData)("real files", () => {
  test("Copernicus gradings have their published counts, and are imagery", async () => {
    const expected: Record<string, { grades: object }> = JSON.parse(
      readFileSync(referencePath("surveys", "expected.json"), "utf8"),
    );
    for (const [name, { grades }] of Object.entries(expected)) {
      const reading = await readInput(fileAt(referencePath("surveys", name)), { kind: "survey" });
      const counts: Record<string, number> = {};
      for (const grade of gradesOf(reading)) counts[String(grade)] = (counts[String(grade)] ?? 0) + 1;
      expect([name, counts, reading.source]).toEqual([name, grades, "imagery"]);
      expect(reading.table.blockRadiusM.every((radius) => radius > 0 === name.includes("builtUpA"))).toBe(true);
    }
  });

  // The sources' own median difference in ln PGA, worked out from their raw numbers without these readers.
  // OpenQuake's table is nearest to the larger horizontal.
  test.each([
    ["stations/afad-records", 0.0095, false],
    ["stations/usgs-stationlist.json", 0.0028, false],
    ["stations/openquake-stations.csv", 0.0357, true],
  ])("%s differs from AFAD's table only as the sources do", async (path, ownDifference, ofLarger) => {
    const table = new Map((await stationsIn(AFAD_TABLE)).map((station) => [stationKey(station.code), station]));
    const differences = (await stationsIn(path)).flatMap(({ code, pgaGal }) => {
      const other = table.get(stationKey(code));
      return other
        ? Math.abs(Math.log(pgaGal / (ofLarger ? Math.max(other.pgaNsGal ?? 0, other.pgaEwGal ?? 0) : other.pgaGal)))
        : [];
    });
    expect(differences.length).toBeGreaterThanOrEqual(9);
    expect(median(differences)).toBeCloseTo(ownDifference, 3);
  });

  test("the register and the grid fill in missing Vs30", async () => {
    const stations = await stationsIn(AFAD_TABLE);
    const [register, grid] = await Promise.all(
      ["afad-register.xlsx", "vs30-grid.csv"].map(
        async (name) => (await readInput(fileAt(referencePath("stations", name)), { kind: "vs30" })).points,
      ),
    );
    const missing = (...sources: (typeof grid)[]) =>
      withStationVs30(stations, sources).filter(({ vs30 }) => vs30 === null).length;
    expect(missing(register)).toBeLessThan(missing());
    expect(missing(register, grid)).toBeLessThan(missing(register));
  });
});
