import { booleanPointInPolygon } from "@turf/turf";
import fc from "fast-check";
import { expect, it } from "vitest";
import { GRADES } from "@/lib/damage/grades";
import type { MapData } from "@/lib/maps/map-data";
import { sum } from "@/lib/numerics/vectors";
import { vectorTile } from "@/lib/tiles/vector-tile";
import { listing, positionOf } from "../../support/listings";
import { mapOf } from "../../support/maps";
import { countIn, decode, tilesOver } from "../../support/tiles";

const featuresAt = ({ places, index }: MapData, z: number) =>
  tilesOver(places, z).flatMap((tile) => decode(vectorTile(places, index, tile), tile));

it("counts every inspected building once at every zoom of heat and cells", async () => {
  const metres = fc.oneof(fc.integer({ min: -300, max: 300 }), fc.integer({ min: -300_000, max: 300_000 }));
  const rows = fc.array(fc.record({ north: metres, east: metres, grade: fc.constantFrom(...GRADES) }), {
    minLength: 1,
    maxLength: 400,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(rows, fc.integer({ min: 0, max: 13 }), async (survey, z) => {
      const features = featuresAt((await mapOf([listing("field", survey)])).map, z);
      expect(new Set(features.map(({ layer }) => layer))).toEqual(new Set([z < 10 ? "heat" : "cells"]));
      expect(GRADES.map((_, grade) => sum(features.map((cell) => countIn(cell, "field", [grade]))))).toEqual(
        GRADES.map((name) => survey.filter(({ grade }) => grade === name).length),
      );
    }),
    { numRuns: 30 },
  );
});

it("draws a cell around its buildings, with their probabilities added up", async () => {
  const { map } = await mapOf(
    [
      listing(
        "inventory",
        Array.from({ length: 100 }, () => ({})),
      ),
    ],
    [0.5, 0.2, 0.1, 0.1, 0.05, 0.05],
  );
  const [cell] = featuresAt(map, 12);
  expect(booleanPointInPolygon(positionOf({}), cell)).toBe(true);
  expect(GRADES.map((_, grade) => countIn(cell, "estimate", [grade]))).toEqual([50, 20, 10, 10, 5, 5]);
  expect(countIn(cell, "field")).toBe(0);
});

it("gives each building up close its own position and marks", async () => {
  const listings = [
    listing("inventory", [{}, { north: 40 }]),
    listing("field", [{ grade: "collapsed" }]),
    listing("imagery", [{ north: 40, grade: "none" }]),
  ];
  const features = featuresAt((await mapOf(listings, [0.4, 0, 0, 0.3, 0, 0.3])).map, 16).sort((a, b) => a.id - b.id);
  expect(features.map(({ properties }) => ({ ...properties }))).toEqual([{ field: 5 }, { imagery: 0, estimate: 3 }]);
  expect(features[1].geometry.coordinates).toEqual(
    positionOf({ north: 40 }).map((degrees) => expect.closeTo(degrees, 5)),
  );
});

it("keeps to cells where a tile would hold too many buildings", async () => {
  const { map } = await mapOf([
    listing(
      "field",
      Array.from({ length: 13_000 }, () => ({ grade: "slight" })),
    ),
  ]);
  expect(featuresAt(map, 14).map(({ layer }) => layer)).toEqual(["cells"]);
  expect(featuresAt(map, 16)).toHaveLength(13_000);
});
