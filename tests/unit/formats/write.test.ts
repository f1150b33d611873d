import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readInput } from "@/lib/formats/read-input";
import type { BuildingReading, StationReading } from "@/lib/formats/reading";
import { readingColumns } from "@/lib/formats/reading-columns";
import { type OutputColumn, writeTable } from "@/lib/formats/write-table";
import { aftermap } from "../../support/command-line";
import { buildings, csv, fileAt, fixture, fixtureBytes, geojson, read, saved, scratch, traitOf } from "./read";

const EXTENSIONS = ["csv", "tsv", "xlsx", "geojson", "geojsonl", "kml", "kmz"];

async function csvOf(columns: OutputColumn[]) {
  await writeTable(scratch.path("out.csv"), columns);
  return readFileSync(scratch.path("out.csv"), "utf8");
}

function essence(reading: BuildingReading) {
  const { ids, lon, lat, labels, labelCodes, surveyedAt, blockRadiusM, traits } = reading.table;
  const graded = Array.from(labelCodes, (code) => [labels[code].text, labels[code].range]);
  const texts = Object.fromEntries(Object.keys(traits).map((name) => [name, traitOf(reading, name)]));
  return { ids, lon, lat, graded, surveyedAt, blockRadiusM, texts, source: reading.source };
}

describe.each(EXTENSIONS)("what is written as .%s reads back unchanged:", (extension) => {
  const path = scratch.path(`back.${extension}`);
  const pieces = fc.constantFrom(
    "=",
    "+",
    "-",
    "@",
    "'",
    '"',
    ",",
    ";",
    "\t",
    "\n",
    "|",
    "<b>",
    "&amp;",
    "]]>",
    "_x0041_",
    "\\",
    " ",
    "İğ",
    "🏠",
    "007",
    "1e3",
    "a",
  );
  const text = fc.string({ unit: pieces, maxLength: 5 });
  const degrees = (most: number) =>
    fc
      .double({ min: 1e-9, max: most, noNaN: true })
      .chain((size) => fc.constantFrom(size, -size, Number(size.toFixed(6)) || 1));
  const row = fc.record({
    note: text,
    id: text,
    hasar: fc.constantFrom(
      "",
      "none",
      "Ağır Hasarlı",
      "Destroyed",
      "Possibly damaged",
      "Tespit Yapılamadı",
      "red",
      "=7",
    ),
    tarih: fc.constantFrom("", "2023-02-09", "2023-02-09T10:11:12.345Z"),
    block_radius_m: fc.constantFrom(0, 0, 41.5),
    position: fc.tuple(degrees(180), degrees(90)),
  });

  test("a survey", () => {
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 5 }), async (rows) => {
      const file = geojson(
        ...rows.map(({ position, ...properties }, at): [object, object] => [
          { ...properties, id: properties.id + at },
          { type: "Point", coordinates: position },
        ]),
      );
      const first = await buildings(file, {
        kind: "survey",
        labels: { red: { grade: "severe", low: "slight", high: "collapsed" } },
      });
      await writeTable(path, readingColumns(first));
      expect(essence(await readInput(fileAt(path), { kind: "survey" }))).toEqual(essence(first));
    });
    return fc.assert(property, { numRuns: 30 });
  });

  test("stations", async () => {
    const first = (await read(fixtureBytes("same-stations", "stationlist.json"))) as StationReading;
    await writeTable(path, readingColumns(first));
    expect(await readInput(fileAt(path))).toMatchObject({ stations: first.stations });
  });
});

test("text that a spreadsheet would run stays text, and numbers stay numbers", async () => {
  const lines = (await csvOf([{ name: "=x", values: ["=1+1", "@A1", "-2", "-a", "a;=b"] }])).split("\n");
  expect(lines).toEqual(["'=x", "'=1+1", "'@A1", "-2", "'-a", '"a;=b"', ""]);
});

test("numbers are rounded to their decimals, and NaN is empty", () => {
  const values = fc.array(fc.oneof(fc.double(), fc.double({ min: -2e6, max: 2e6 })), { minLength: 1 });
  const property = fc.asyncProperty(values, fc.nat(12), async (numbers, decimals) => {
    const written = await csvOf([
      { name: "exact", values: numbers },
      { name: "rounded", values: numbers, decimals },
    ]);
    for (const [at, [exact, rounded]] of Papa.parse<string[]>(written, { delimiter: "," })
      .data.slice(1, -1)
      .entries()) {
      if (!Number.isFinite(numbers[at])) expect([exact, rounded]).toEqual(["", ""]);
      else {
        expect(Number(exact) === numbers[at]).toBe(true);
        expect(Math.abs(Number(rounded) - numbers[at])).toBeLessThanOrEqual(
          0.5 * 10 ** -decimals + 1e-15 * Math.abs(numbers[at]),
        );
      }
    }
  });
  return fc.assert(property);
});

test("positions given apart place a map, and stay out of a table", async () => {
  const positions = { lon: Float64Array.of(36.5), lat: Float64Array.of(37.5) };
  for (const name of ["apart.geojson", "apart.csv"])
    await writeTable(scratch.path(name), [{ name: "id", values: ["a"] }], positions);
  expect(JSON.parse(readFileSync(scratch.path("apart.geojson"), "utf8")).features[0].geometry.coordinates).toEqual([
    36.5, 37.5,
  ]);
  expect(readFileSync(scratch.path("apart.csv"), "utf8")).toBe("id\na\n");
});

test("a write that fails halfway leaves the old file and no draft", async () => {
  writeFileSync(scratch.path("kept.csv"), "old");
  const ids = Object.defineProperty(Array(200_000).fill("building"), 150_000, {
    get: () => {
      throw new Error("halfway");
    },
  });
  await expect(writeTable(scratch.path("kept.csv"), [{ name: "id", values: ids }])).rejects.toThrow("halfway");
  expect(readFileSync(scratch.path("kept.csv"), "utf8")).toBe("old");
  expect(readdirSync(scratch.path()).filter((name) => name.startsWith("kept"))).toEqual(["kept.csv"]);
});

describe("the commands", () => {
  test("convert applies a mapping, and its columns begin id, lon, lat, damage", () => {
    const { status } = aftermap(
      "convert",
      saved("coded.csv", csv("hasar", "3", "9")).path,
      "--label",
      "3=severe:moderate..collapsed",
      "--label",
      "9=not_assessed",
      "--out",
      scratch.path("mapped.csv"),
    );
    expect(status).toBe(0);
    expect(readFileSync(scratch.path("mapped.csv"), "utf8")).toBe(
      "id,lon,lat,damage,damage_label,damage_low,damage_high,source\nb0,36.1,37.5,severe,3,moderate,collapsed,field\nb1,36.2,37.5,,9,,,field\n",
    );
  });

  test("a refusal exits with 2, names its flag and writes nothing", () => {
    const { status, stderr } = aftermap(
      "convert",
      saved("utm.csv", "x,y\n500000,4000000\n").path,
      "--out",
      scratch.path("never.csv"),
    );
    expect([status, existsSync(scratch.path("never.csv"))]).toEqual([2, false]);
    expect(stderr).toMatch(/^utm\.csv: .* Use --crs <system>\.\n$/);
  });

  test.each([
    ["absent/out.csv", "no such file or folder"],
    ["out.docx", "extension chooses the format"],
  ])("an output of %s is bad input", (name, message) => {
    const result = aftermap("convert", fixture("same-survey", "clean.csv"), "--out", scratch.path(name));
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("inspect counts the grades, and flags stations", () => {
    expect(
      JSON.parse(aftermap("inspect", saved("some.csv", csv("damage", "slight", "slight", "")).path, "--json").stdout),
    ).toMatchObject({ kind: "survey", accepted: 3, notAssessed: 1, skipped: [], grades: { none: 0, slight: 2 } });
    const stations = saved(
      "dead.csv",
      "code,lon,lat,pga_gal\nA,36.5,36.5,0.01\nB,36.6,36.5,400\nC,36.5,36.7,350\nD,36.9,36.6,250\n",
    );
    const report = JSON.parse(
      aftermap("inspect", stations.path, "--rupture", fixture("rupture.json"), "--json").stdout,
    );
    expect(report).toMatchObject({ kind: "stations", accepted: 4, flagged: [{ code: "A" }] });
  });
});
