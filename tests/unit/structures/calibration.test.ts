import { expect, test } from "vitest";
import { CALIBRATION_DEFAULTS, calibrate } from "@/lib/structures/calibration/calibrate";
import { springAt } from "@/lib/structures/calibration/spring-law";
import { regularModel } from "@/lib/structures/regular-model";
import { periodsOf } from "@/lib/structures/solver/modes";
import { baseShearAt, deflectedFloors, lateralForces, pushover } from "@/lib/structures/solver/pushover";
import { hasReferenceData, referencePath } from "../../support/reference-data";
import { fixture, modelAt, RUN, uniformModel, worstError } from "./support";

const NONE = { periodsS: [], deflection: [], pushover: [], pattern: "triangular" } as const;
const tower = regularModel({
  name: "tower",
  storeyCount: 55,
  storeyHeightM: 3.6,
  floorMassT: 1700,
  periodS: 3,
  strengthRatio: 0.1,
});

/** Keeps only what calibration is meant to start from. */
const withoutSprings = (model) => ({
  ...model,
  storeys: model.storeys.map(({ heightM, massT }) => ({ ...uniformModel(1).storeys[0], heightM, massT })),
});

test("the spring law bends at the top of the podium", () => {
  const law = { first: 100, podiumExponent: -0.5, towerExponent: -1 };
  expect([1, 4, 8].map((storey) => springAt(law, storey, 4))).toEqual([100, 50, 25]);
});

test.each([null, 4])(
  "the published periods need a core, and are met to 5 percent with a podium of %s",
  (podiumStoreys) => {
    const periodsS = [4.67, 1.12, 0.51];
    const { model, phases, kept } = calibrate(
      tower,
      { ...NONE, periodsS },
      { ...CALIBRATION_DEFAULTS, podiumStoreys },
      RUN,
    );
    expect(phases[0].worstError).toBeGreaterThan(0.1);
    expect(kept).toBe("core");
    expect(phases[1].history.length).toBeLessThanOrEqual(101);
    expect(worstError(periodsOf(model, 3), periodsS)).toBeLessThan(0.05);
  },
);

function expectDisplacementsRecovered(known) {
  const forces = lateralForces(known, "triangular").map((share) => 1000 * share);
  const displacementsOf = (model) => deflectedFloors(model, forces).map(({ step }) => step);
  const deflection = displacementsOf(known).map((displacementM, at) => ({ forceKn: forces[at], displacementM }));
  const { model } = calibrate(withoutSprings(known), { ...NONE, deflection }, CALIBRATION_DEFAULTS, RUN);
  expect(worstError(displacementsOf(model), displacementsOf(known))).toBeLessThan(0.05);
}

test("the displacements of a frame with a core are recovered within 5%", async () => {
  expectDisplacementsRecovered(await modelAt(fixture("core.json")));
});

test.skipIf(!hasReferenceData).each(["shear-8", "shear-55", "shear-100"])(
  "the displacements of %s are recovered to 5 percent",
  async (name) => {
    expectDisplacementsRecovered(await modelAt(referencePath("tall-buildings", `${name}.json`)));
  },
);

test("a pushover curve calibrates strength too", async () => {
  const known = await modelAt(fixture("p-delta.json"));
  const roofs = Array.from({ length: 15 }, (_, at) => 0.02 * (at + 1));
  const shearsOf = (model) => roofs.map((roof) => baseShearAt(pushover(model, "triangular", 0.02).points, roof));
  const curve = shearsOf(known).map((baseShearKn, at) => ({ roofDisplacementM: roofs[at], baseShearKn }));
  const { model } = calibrate(withoutSprings(known), { ...NONE, pushover: curve }, CALIBRATION_DEFAULTS, RUN);
  expect(worstError(shearsOf(model), shearsOf(known))).toBeLessThan(0.05);
});

test("targets that make no sense are refused, and ones that cannot be met are owned up to", () => {
  const run = (targets) => calibrate(uniformModel(5), { ...NONE, ...targets }, CALIBRATION_DEFAULTS, RUN);
  expect(() => run({})).toThrow(/needs a target/);
  expect(() => run({ periodsS: [1, 2] })).toThrow(/longest first/);
  expect(() => run({ deflection: [{ forceKn: 1, displacementM: 1 }] })).toThrow(/for 1 storeys, but the model has 5/);
  expect(run({ periodsS: [1, 0.99, 0.98] }).notes[0]).toMatch(/still \d+% off/);
});
