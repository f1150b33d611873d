import { expect, it } from "vitest";
import type { MapData } from "@/lib/maps/map-data";
import { publicMap, publicSummary } from "@/lib/maps/public-map";
import { sum } from "@/lib/numerics/vectors";
import { listing, type Row } from "../../support/listings";
import { mapOf } from "../../support/maps";
import { countIn, decode, tilesOver } from "../../support/tiles";

const CHANCES = [0.31, 0.19, 0.1, 0.2, 0.1, 0.1];
const hamlet = (district: string, north: number, count: number, grade?: Row["grade"]) =>
  Array.from({ length: count }, () => ({ north, grade, traits: { district } }));
const apart = { matchWithinM: 0 };
// Ten inspected beside one estimated; ten estimated beside one inspected; and a lone farm.
const LISTINGS = [
  listing("field", [...hamlet("A", 0, 10, "severe"), ...hamlet("B", 2000, 1, "collapsed")]),
  listing("inventory", [...hamlet("A", 0, 1), ...hamlet("B", 2000, 10), ...hamlet("C", 4000, 1)], apart),
];

const featuresAt = (map: MapData, z: number, showsBuildings = false) =>
  tilesOver(map.places, z).flatMap((tile) =>
    decode(publicMap(map).tile(tile, showsBuildings) ?? new Uint8Array(), tile),
  );

it("shows the same groups of ten at every zoom, so that no subtraction bares a smaller one", async () => {
  const { map } = await mapOf(LISTINGS, CHANCES);
  for (let z = 0; z <= 11; z++) {
    const cells = featuresAt(map, z);
    expect([
      sum(cells.map((cell) => countIn(cell, "field"))),
      sum(cells.map((cell) => countIn(cell, "estimate"))),
    ]).toEqual([10, 10]);
    expect(cells.flatMap(({ properties }) => Object.values(properties ?? {})).every(Number.isInteger)).toBe(true);
  }
  expect(featuresAt(map, 11)).toHaveLength(2);
});

it("has no finer tile unless buildings are granted, and then only the observed ones", async () => {
  const { map } = await mapOf(LISTINGS, CHANCES);
  for (const z of [12, 13, 14, 15, 16]) expect(featuresAt(map, z)).toEqual([]);
  for (const z of [12, 13]) expect(featuresAt(map, z, true)).toEqual([]);
  expect(featuresAt(map, 16, true).map(({ properties }) => Object.keys(properties ?? {}))).toEqual(
    new Array(11).fill(["field"]),
  );
});

it("leaves small groups out of areas, and the model's notes out of the summary", async () => {
  const { map } = await mapOf(LISTINGS, CHANCES);
  expect(publicMap(map).levels[0].areas).toMatchObject([
    { name: "A", inspected: [0, 0, 0, 10, 0, 0], estimated: null },
    { name: "B", inspected: [0, 0, 0, 0, 0, 0], withheld: ["field"], estimated: [3, 2, 1, 2, 1, 1] },
  ]);
  expect(publicSummary(map.summary)).toMatchObject({ estimate: { notes: [] }, totals: { estimatedBuildings: 12 } });
});

it('shows nothing of an estimate of "grade, if damaged"', async () => {
  const { map } = await mapOf(LISTINGS, CHANCES, { ifDamaged: true });
  expect(featuresAt(map, 11).map((cell) => countIn(cell, "estimate"))).toEqual([0]);
  expect(publicSummary(map.summary)).toMatchObject({
    estimate: null,
    totals: { estimated: null, estimatedBuildings: 0 },
  });
});
