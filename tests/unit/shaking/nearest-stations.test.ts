import { distance } from "@turf/turf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/numerics/random";
import { nearestStations } from "@/lib/shaking/nearest-stations";
import { type Place, positionsOf } from "@/lib/shaking/sphere";

function expectBruteForceResult(sites: Place[], stations: Place[]) {
  const expected = sites.flatMap((site) =>
    stations
      .map(({ lon, lat }, index) => ({
        index,
        km: distance([site.lon, site.lat], [lon, lat], { units: "radians" }) * 6371,
      }))
      .sort((a, b) => a.km - b.km || a.index - b.index)
      .slice(0, 6),
  );
  const { count, indexes, distancesKm } = nearestStations(positionsOf(sites), stations);
  expect(count).toBe(Math.min(6, stations.length));
  expect([...indexes]).toEqual(expected.map(({ index }) => index));
  // The haversine formula itself loses half its digits at the antipode.
  const wrong = expected.filter(({ km }, at) => !(Math.abs(km - distancesKm[at]) < (km > 20000 ? 1e-3 : 1e-8)));
  expect(wrong).toEqual([]);
}

const steps = (from: number, to: number, perDegree: number) =>
  fc.integer({ min: from * perDegree, max: to * perDegree }).map((step) => step / perDegree);

test.each([
  ["in one region", steps(35, 39, 1e5), steps(36, 39, 1e5)],
  ["anywhere on Earth", steps(-180, 180, 1e4), steps(-90, 90, 1e4)],
  ["on a lattice full of ties", steps(36, 37, 4), steps(-1, 1, 2)],
  ["around a pole", steps(-180, 180, 1 / 30), steps(89, 90, 4)],
  ["across the antimeridian", fc.oneof(steps(179, 180, 8), steps(-180, -179, 8)), steps(-18, -17, 8)],
])("the nearest stations %s are those of a brute-force Turf search", (_, lon, lat) => {
  const place = fc.record({ lon, lat });
  const places = (maxLength: number) => fc.array(place, { maxLength, size: "max" });
  fc.assert(fc.property(places(300), fc.oneof(places(7), places(50)), expectBruteForceResult), { numRuns: 30 });
});

test("a crowded city among many stations, where the search tree grows deep, gives the same result", () => {
  const random = seededRandom(1);
  const around = (spread: number) => ({ lon: 36 + spread * (random() - 0.5), lat: 37 + spread * (random() - 0.5) });
  const stations = Array.from({ length: 150 }, () => around(4 * random() ** 3));
  const sites = Array.from({ length: 5000 }, () => around(random() ** 3));
  expectBruteForceResult(sites, [...stations, ...stations.slice(0, 20)]);
});
