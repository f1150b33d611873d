import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assess } from "@/lib/structures/assessment";
import { LIMIT_PRESETS } from "@/lib/structures/fragility/limit-states";
import { DEFAULT_DEGRADATION, GRAVITY_M_PER_S2, MODEL_DEFAULTS } from "@/lib/structures/model";
import { excitationOf } from "@/lib/structures/records/components";
import { regularModel } from "@/lib/structures/regular-model";
import { shakerOf } from "@/lib/structures/shake";
import { modesOf, periodsOf } from "@/lib/structures/solver/modes";
import { baseShearAt, pushover } from "@/lib/structures/solver/pushover";
import { timeHistory } from "@/lib/structures/solver/time-history";
import { hasReferenceData, referencePath } from "../../support/reference-data";
import { fixture, modelAt, motionAt, uniformModel, worstError } from "./support";

const linesOf = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const sweep = await motionAt(fixture("sweep.txt"));
const limits = LIMIT_PRESETS["hazus-c1-moderate"];

describe("against OpenSees", () => {
  test.skipIf(!hasReferenceData)("periods and drifts of the 18 reference cases agree", async () => {
    const cases = linesOf(referencePath("tall-buildings", "opensees-reference.jsonl"));
    expect(cases).toHaveLength(18);
    for (const { model: name, record, scale, periods_s, peak_drift_ratio } of cases) {
      const model = await modelAt(referencePath("tall-buildings", `${name}.json`));
      const motion = await motionAt(referencePath("records", "fema-p695", `${record}.txt`));
      const { status, storeys } = timeHistory(model, motion, { scale });
      expect(status).toBe("completed");
      expect(worstError(periodsOf(model, 3), periods_s)).toBeLessThan(1e-8);
      expect(
        worstError(
          storeys.map((storey) => storey.peakDriftRatio),
          peak_drift_ratio,
        ),
      ).toBeLessThan(1e-5);
    }
  });

  test.each(linesOf(fixture("opensees-results.jsonl")))(
    "$model at scale $scale: periods, peaks and pushover agree",
    async (expected) => {
      const model = await modelAt(fixture(`${expected.model}.json`));
      const { storeys } = timeHistory(model, sweep, expected);
      expect(worstError(periodsOf(model, 3), expected.periodsS)).toBeLessThan(1e-4);
      // Where a step crosses zero force, OpenSees takes all of it at the new side's unloading stiffness. The laws
      // therefore differ a little, by less as the step shrinks, once the two sides' stiffnesses differ.
      const tolerance = model.degradation?.unloadingExponent ? 0.01 : 1e-3;
      for (const peak of ["peakDisplacementM", "peakDriftRatio", "peakAccelerationG"]) {
        expect(
          worstError(
            storeys.map((storey) => storey[peak]),
            expected[peak],
          ),
        ).toBeLessThan(tolerance);
      }
      const { points } = pushover(model, "triangular", 0.04);
      const shears = expected.baseShearKn.map((_, step) => baseShearAt(points, 0.025 * (step + 1)));
      expect(worstError(shears, expected.baseShearKn)).toBeLessThan(1e-3);
    },
  );
});

describe("against closed forms", () => {
  test("a uniform shear building has the periods and shapes of a sine", () => {
    const modes = modesOf(uniformModel(10), 10);
    const angles = modes.map((_, mode) => ((2 * mode + 1) * Math.PI) / 21);
    expect(
      worstError(
        modes.map(({ periodS }) => periodS),
        angles.map((angle) => Math.PI / Math.sqrt(1000) / Math.sin(angle / 2)),
      ),
    ).toBeLessThan(1e-8);
    expect(modes[0].shape[3]).toBeCloseTo(Math.sin(4 * angles[0]) / Math.sin(10 * angles[0]), 8);
    expect(modes.reduce((total, { massShare }) => total + massShare, 0)).toBeCloseTo(1, 8);
  });

  test("a core alone has the periods of a cantilever", () => {
    const model = uniformModel(50, { stiffnessKnPerM: 1e-6, coreRigidityKnM2: 1e10 });
    const storeys = model.storeys.with(49, { ...model.storeys[49], massT: 50 });
    const exact = [1.875104, 4.694091, 7.854757].map(
      (root) => (2 * Math.PI * 150 ** 2 * Math.sqrt(100 / 3 / 1e10)) / root ** 2,
    );
    expect(worstError(periodsOf({ ...model, storeys }, 3), exact)).toBeLessThan(0.004);
  });

  test("P-delta takes P / h from the stiffness and P Δ / h from the strength", () => {
    const model = uniformModel(1, { hardening: 0 }, { pDelta: true });
    const leaning = (100 * GRAVITY_M_PER_S2) / 3;
    expect(periodsOf(model, 1)[0]).toBeCloseTo(2 * Math.PI * Math.sqrt(100 / (1e5 - leaning)), 8);
    expect(baseShearAt(pushover(model, "uniform", 0.1).points, 0.2)).toBeCloseTo(1000 - leaning * 0.2, 3);
  });

  test("a sudden steady push on an elastic-plastic storey gives the ductility 1 / (2 − 2 F / Fy)", () => {
    const model = uniformModel(1, { hardening: 0 }, { damping: { ratio: 0, modes: [1, 1] } });
    const step = { ...sweep, stepS: 0.0002, accelerationG: new Float64Array(4000).fill(8 / GRAVITY_M_PER_S2) };
    const [storey] = timeHistory(model, step, { scale: 1 }).storeys;
    expect(storey.peakDisplacementM / 0.01).toBeCloseTo(2.5, 3);
    expect(storey.dissipatedEnergyKj).toBeCloseTo(1000 * 0.015, 2);
  });

  test("a degrading storey is pushed along its backbone to its residual strength", () => {
    const { points } = pushover(uniformModel(1, {}, { degradation: DEFAULT_DEGRADATION }), "uniform", 0.1);
    expect(
      worstError(
        [0.01, 0.04, 0.09, 0.25].map((roof) => baseShearAt(points, roof)),
        [1000, 1150, 650, 200],
      ),
    ).toBeLessThan(1e-5);
  });
});

test("energy balances in any model, and yielding gives none back", () => {
  const between = (min: number, max: number) =>
    fc.integer({ min: 0, max: 1000 }).map((at) => min * (max / min) ** (at / 1000));
  const storey = fc.record({
    heightM: between(2.5, 6),
    massT: between(50, 500),
    stiffnessKnPerM: between(5e4, 1e7),
    yieldShearKn: between(300, 5000),
    hardening: fc.constantFrom(0, 0.02, 0.3),
    coreRigidityKnM2: between(1e5, 1e10),
    coreYieldMomentKnM: between(500, 1e5),
  });
  const degradation = fc.record({
    capDuctility: between(1, 8),
    softening: between(0.01, 0.1),
    residualStrength: between(0.05, 1),
    unloadingExponent: fc.constantFrom(0, 0.5),
  });
  const choices = fc.record({
    storeys: fc.array(storey, { minLength: 1, maxLength: 10 }),
    cored: fc.boolean(),
    pDelta: fc.boolean(),
    degradation: fc.option(degradation, { freq: 2 }),
    ratio: fc.constantFrom(0, 0.05),
    scale: between(0.1, 5),
  });
  fc.assert(
    fc.property(choices, ({ storeys, cored, ratio, scale, ...options }) => {
      const built = cored ? storeys : storeys.map(({ coreRigidityKnM2, coreYieldMomentKnM, ...frame }) => frame);
      const model = { ...MODEL_DEFAULTS, ...options, name: "any", damping: { ratio, modes: [1, 3] }, storeys: built };
      const result = assess(model, { x: sweep, y: null }, { scale, limits, traced: true });
      const { input, gravity, kinetic, damping, elastic, dissipated } = result.traces.energyKj;
      expect(result.status).not.toBe("not-converged");
      expect(Math.abs(input + gravity - kinetic - damping - elastic - dissipated)).toBeLessThan(
        1e-6 * (input + gravity) + 1e-9,
      );
      if (!options.degradation)
        for (const { dissipatedEnergyKj } of result.storeys) expect(dissipatedEnergyKj).toBeGreaterThan(-0.01 * input);
    }),
    { numRuns: 300 },
  );
});

test("a run that falls over is reported as collapsed, with its time", () => {
  const model = uniformModel(6, { yieldShearKn: 400 }, { pDelta: true, degradation: DEFAULT_DEGRADATION });
  expect(timeHistory(model, sweep, { scale: 0.1 })).toMatchObject({ status: "completed", failedAtS: null });
  const { status, failedAtS, storeys } = timeHistory(model, sweep, { scale: 4 });
  expect(status).toBe("collapsed");
  expect(failedAtS).toBeLessThan(16);
  expect(storeys[0].peakDriftRatio).toBeCloseTo(0.2, 1);
});

test("a step with no equilibrium near it is reported as not converged", () => {
  const brittle = { ...DEFAULT_DEGRADATION, softening: 1 };
  const model = uniformModel(
    3,
    { stiffnessKnPerM: 1e8 },
    { degradation: brittle, damping: { ratio: 0, modes: [1, 3] } },
  );
  expect(timeHistory(model, sweep, { scale: 5 })).toMatchObject({
    status: "not-converged",
    failedAtS: expect.any(Number),
  });
});

test("a model that cannot carry its own weight is refused", () => {
  expect(() => periodsOf(uniformModel(5, { stiffnessKnPerM: 1000 }, { pDelta: true }), 1)).toThrow(
    /buckles under its own weight/,
  );
});

test("two components act at 1 : 0.85 on the frame of each direction", () => {
  const sideways = { stiffnessKnPerM: 4e4, yieldShearKn: 500 };
  const model = uniformModel(3, { stiffnessYKnPerM: 4e4, yieldShearYKn: 500 });
  const other = { ...sweep, accelerationG: sweep.accelerationG.map((value) => -3 * value) };
  const [both] = shakerOf(model)(excitationOf([sweep, other], { count: 2, ratio: 0.85 }), 2).storeys;
  const [x] = timeHistory(model, sweep, { scale: 2 }).storeys;
  const [y] = timeHistory(uniformModel(3, sideways), sweep, { scale: 1.7 }).storeys;
  expect(both.peakDriftRatio).toBeCloseTo(Math.max(x.peakDriftRatio, y.peakDriftRatio), 9);
  expect(both.dissipatedEnergyKj).toBeCloseTo(x.dissipatedEnergyKj + y.dissipatedEnergyKj, 5);
});

test("the short form gives the period and strength that were asked for, and a weakened storey is named", () => {
  const model = regularModel({
    name: "a",
    storeyCount: 12,
    storeyHeightM: 3,
    floorMassT: 500,
    periodS: 1.3,
    strengthRatio: 0.2,
  });
  expect(periodsOf(model, 1)[0]).toBeCloseTo(1.3, 7);
  expect(pushover(model, "triangular", 0.02).firstYield.baseShearKn).toBeCloseTo(0.2 * 6000 * GRAVITY_M_PER_S2, 2);
  const storeys = model.storeys.with(4, { ...model.storeys[4], yieldShearKn: 0.4 * model.storeys[4].yieldShearKn });
  expect(assess({ ...model, storeys }, { x: sweep, y: null }, { scale: 1, limits, traced: false }).weakStoreys).toEqual(
    [5],
  );
});
