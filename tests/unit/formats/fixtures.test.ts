import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readInput } from "@/lib/formats/read-input";
import type { BuildingReading, StationReading } from "@/lib/formats/reading";
import { fileAt, fixture, gradesOf } from "./read";

// Each folder holds the same rows saved in many ways, one quirk a file. A new quirk needs only a new file.
describe("the same survey is read from", () => {
  test.each(readdirSync(fixture("same-survey")))("%s", async (name) => {
    const reading = (await readInput(fileAt(fixture("same-survey", name)))) as BuildingReading;
    const rounded = (axis: Float64Array) => Array.from(axis, (degrees) => Number(degrees.toFixed(5)));
    expect(reading).toMatchObject({ kind: "survey", source: "field", skipped: [], needs: [] });
    expect(gradesOf(reading)).toEqual(["slight", "severe", "collapsed"]);
    expect(rounded(reading.table.lon)).toEqual([36.1612, 36.1634, 36.1656]);
    expect(rounded(reading.table.lat)).toEqual([36.2025, 36.2047, 36.2069]);
    expect(reading.table.ids.map((id) => id.slice(0, 2))).toEqual(
      reading.idField ? ["K1", "K2", "K3"] : ["1", "2", "3"],
    );
    expect([...reading.table.blockRadiusM]).toEqual([0, 0, 0]);
  });
});

describe("the same stations are read from", () => {
  test.each(readdirSync(fixture("same-stations")))("%s", async (name) => {
    const { stations } = (await readInput(fileAt(fixture("same-stations", name)))) as StationReading;
    expect(stations).toMatchObject([
      { code: "0101", lon: 36.5, lat: 36.25, pgaGal: expect.closeTo(200, 2), vs30: 350 },
      { code: "4602", lon: 37.25, lat: 37.5, pgaGal: expect.closeTo(1200, 2), vs30: null },
    ]);
  });
});
