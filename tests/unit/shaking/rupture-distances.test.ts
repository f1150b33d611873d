import fc from "fast-check";
import { expect, test } from "vitest";
import { sourceDistances } from "@/lib/shaking/rupture-distances";
import type { FaultCorner, Rupture } from "@/lib/shaking/shock";
import { KM_PER_DEGREE } from "@/lib/shaking/sphere";
import { hasReferenceData } from "../../support/reference-data";
import { ORIGIN, referenceShock, VERTICAL_FAULT } from "./shaking-fixtures";

const at = (rupture: Rupture, eastKm: number, northKm: number) =>
  sourceDistances(rupture, [{ lon: eastKm / KM_PER_DEGREE, lat: northKm / KM_PER_DEGREE }])[0];

/** From the surface to 10 km down, dipping east at 45 degrees. */
const DIPPING: FaultCorner[] = [
  [0, -10, 0],
  [0, 10, 0],
  [10, 10, 10],
  [10, -10, 10],
  [0, -10, 0],
].map(([eastKm, northKm, depthKm]) => [eastKm / KM_PER_DEGREE, northKm / KM_PER_DEGREE, depthKm]);

test("a vertical fault is measured across its side, or from its end", () => {
  expect(at(VERTICAL_FAULT, 30, 0)).toEqual({
    rjbKm: expect.closeTo(30, 6),
    rrupKm: expect.closeTo(Math.hypot(30, 2), 1),
    repiKm: expect.closeTo(30, 6),
    rhypKm: expect.closeTo(Math.hypot(30, 10), 6),
  });
  expect(at(VERTICAL_FAULT, 3, 0.5 * KM_PER_DEGREE + 4).rjbKm).toBeCloseTo(5, 3);
});

test.each([
  ["above it", 6, 0, 6 / Math.SQRT2],
  ["on its footwall", -5, 5, 5],
  ["beyond its lower edge", 30, 20, Math.hypot(20, 10)],
])("a dipping fault is measured from %s, whichever way its ring turns", (_, eastKm, rjbKm, rrupKm) => {
  for (const ring of [DIPPING, DIPPING.toReversed()]) {
    const distances = at({ origin: ORIGIN, rings: [ring] }, eastKm, 2);
    expect(distances).toMatchObject({ rjbKm: expect.closeTo(rjbKm, 3), rrupKm: expect.closeTo(rrupKm, 1) });
  }
});

test("a second ring is a splay, not a hole", () => {
  const inner = DIPPING.map(([lon, lat, depthKm]): FaultCorner => [lon / 2 + 0.01, lat / 2, depthKm]);
  expect(at({ origin: ORIGIN, rings: [DIPPING, inner] }, 4, 0).rjbKm).toBe(0);
  const apart = DIPPING.map(([lon, lat, depthKm]): FaultCorner => [lon + 1, lat, depthKm]);
  expect(at({ origin: ORIGIN, rings: [DIPPING, apart] }, KM_PER_DEGREE - 2, 0).rjbKm).toBeCloseTo(2, 3);
});

test("with no outline, distances are those to the epicentre and the hypocentre", () => {
  const { rjbKm, rrupKm, repiKm, rhypKm } = at({ origin: ORIGIN, rings: [] }, 30, 40);
  expect([rjbKm, rrupKm, repiKm]).toEqual([repiKm, rhypKm, expect.closeTo(50, 2)]);
});

test("moving a fault onto the antimeridian changes no distance", () => {
  const turned = (lon: number) => ((lon + 359.95) % 360) - 180;
  const rings = [DIPPING.map(([lon, lat, depthKm]): FaultCorner => [turned(lon), lat, depthKm])];
  const degrees = fc.double({ min: -1, max: 1, noNaN: true });
  fc.assert(
    fc.property(degrees, degrees, (lon, lat) => {
      const [here] = sourceDistances({ origin: ORIGIN, rings: [DIPPING] }, [{ lon, lat }]);
      const [there] = sourceDistances({ origin: { ...ORIGIN, lon: turned(0) }, rings }, [{ lon: turned(lon), lat }]);
      expect(Object.values(there)).toEqual(Object.values(here).map((km) => expect.closeTo(km, 5)));
    }),
  );
});

test.skipIf(!hasReferenceData).each(["1-pazarcik", "2-elbistan"] as const)(
  "distances match those listed for %s",
  async (name) => {
    const { stations, rupture } = await referenceShock(name);
    for (const [index, { rjbKm, rrupKm }] of sourceDistances(rupture, stations).entries()) {
      expect(Math.abs(rjbKm - stations[index].rjbKm)).toBeLessThan(0.05 + 0.01 * rjbKm);
      expect(Math.abs(rrupKm - stations[index].rrupKm)).toBeLessThan(0.05 + 0.01 * rrupKm);
    }
  },
);
