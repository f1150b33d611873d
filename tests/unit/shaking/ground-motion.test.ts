import { expect, test } from "vitest";
import { GAL_PER_G, type GroundMotion, groundMotion, lnSurface } from "@/lib/shaking/ground-motion";
import { mmiOf } from "@/lib/shaking/intensity";
import { hasReferenceData } from "../../support/reference-data";
import { referenceRows } from "./shaking-fixtures";

const QUANTITIES = {
  MEAN: (motion: GroundMotion, row) => Math.exp(lnSurface(motion.lnRock(+row.dist_rjb), +row.site_vs30)),
  STD_INTER: (motion: GroundMotion) => motion.betweenSigma,
  STD_INTRA: (motion: GroundMotion) => motion.withinSigma,
  STD_TOTAL: (motion: GroundMotion) => Math.hypot(motion.betweenSigma, motion.withinSigma),
};

test.skipIf(!hasReferenceData).each([
  ["akkar-2014", "AKKAR_2014_RJB"],
  ["kale-2015", "KALE_2015_TURKEY"],
] as const)("%s matches its verification tables to one part in a thousand", (model, table) => {
  for (const [quantity, compute] of Object.entries(QUANTITIES)) {
    const rows = referenceRows("shaking", "models", `${table}_${quantity}.csv`);
    const errors = rows.map((row) =>
      Math.abs(compute(groundMotion(model, +row.rup_mag, +row.rup_rake), row) / +row.pga - 1),
    );
    expect(rows.length).toBeGreaterThan(100);
    expect(Math.max(...errors), quantity).toBeLessThan(0.001);
  }
});

test("at the hinge magnitude on the fault, only the constant and spreading terms remain", () => {
  expect(groundMotion("akkar-2014", 6.75, 0).lnRock(0)).toBeCloseTo(-0.7201, 4);
  expect(groundMotion("kale-2015", 6.75, 0).lnRock(0)).toBeCloseTo(-0.9308, 4);
  expect(groundMotion("blend", 6.75, 0).lnRock(0)).toBeCloseTo(-0.8255, 4);
});

test("a rake means the same from 0 to 360 as from -180 to 180", () => {
  const at = (rakeDeg: number | null) => groundMotion("akkar-2014", 6, rakeDeg).lnRock(10);
  expect(at(270)).toBe(at(-90));
  expect([at(-90) - at(180), at(90) - at(null)]).toEqual([expect.closeTo(-0.1091, 6), expect.closeTo(0.0937, 6)]);
});

test("soft soil amplifies weak shaking more than strong, and rock stiffer than 1000 m/s is all alike", () => {
  expect(lnSurface(-12, 200) + 12).toBeCloseTo(0.41997 * Math.log(750 / 200), 3);
  expect(lnSurface(-0.5, 200) + 0.5).toBeLessThan(0);
  expect(lnSurface(-2, 750)).toBe(-2);
  expect(lnSurface(-2, 2000)).toBe(lnSurface(-2, 1000));
});

test.each([
  [0.01, 1],
  [1, 1.71],
  [10, 3.33],
  [100, 5.8],
  [1000, 9.5],
  [3000, 10],
])("%f gal is intensity %f", (gal, mmi) => {
  expect(mmiOf(Math.log(gal / GAL_PER_G))).toBeCloseTo(mmi, 6);
});
