import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom, standardNormal } from "@/lib/numerics/random";
import { residualCovariance } from "@/lib/shaking/covariance";
import { Kriging } from "@/lib/shaking/kriging";
import { ResidualField } from "@/lib/shaking/residual-field";
import { positionsOf, unitVector, unitVectors } from "@/lib/shaking/sphere";

const centres = fc.constantFrom([36, 37], [180, -17], [0, 0], [20, 78]);

test.each([true, false])("tiles stay close to full kriging among clusters and twins (exact stations: %s)", (exact) => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 250 }), centres, (seed, count, [lon, lat]) => {
      const random = seededRandom(seed);
      const around = (spread: number) => ({
        lon: lon + spread * (random() - 0.5),
        lat: lat + spread * (random() - 0.5),
      });
      const scattered = Array.from({ length: count }, () => around(4 * random() ** 2));
      const twins = scattered.slice(0, 10).map((place, at) => ({ ...place, lat: place.lat + at * 5e-5 }));
      const kriging = new Kriging(
        residualCovariance(0.35, 0.62, exact),
        unitVectors(positionsOf([...scattered, ...twins])),
      );
      const residuals = new Float64Array(kriging.size).map(() => 0.3 + 0.6 * standardNormal(random));
      const field = new ResidualField(kriging, residuals);
      const fit = kriging.fit(residuals);
      for (const place of [...twins, ...Array.from({ length: 80 }, () => around(8 * random() ** 2))]) {
        const site = unitVector(place.lon, place.lat);
        const tile = field.tileAt(place.lon, place.lat);
        expect(Math.abs(tile.meanAt(place.lon, place.lat, site) - kriging.meanAt(site, fit))).toBeLessThan(0.01);
        expect(Math.abs(Math.sqrt(tile.varianceAt(site)) - Math.sqrt(kriging.varianceAt(site)))).toBeLessThan(0.01);
      }
    }),
    { numRuns: 20 },
  );
});
