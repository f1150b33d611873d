import { expect, it } from "vitest";
import { GRADES, type Grade } from "@/lib/damage/grades";
import { heldOutScore, type Predictor } from "@/lib/estimate/held-out-score";
import { buildingEvidence } from "@/lib/register/evidence";
import { buildRegister } from "@/lib/register/register";
import { silent } from "@/lib/threads/progress";
import { listing } from "../../support/listings";

/** Towns 20 km apart, each of 15 slight and 5 severe buildings at one point. */
function evidenceOf(towns: number, listedGrades: Grade[] = [...GRADES]) {
  const rows = Array.from(
    { length: 20 * towns },
    (_, row) => ({ north: 20_000 * Math.floor(row / 20), grade: row % 4 ? "slight" : "severe" }) as const,
  );
  return {
    ...buildingEvidence(buildRegister([listing("field", rows, { listedGrades })], []), new Uint32Array()),
    shocks: [],
    vs30: [],
    targetAreas: [],
  };
}

const always =
  (chances: number[]): Predictor =>
  async ({ targets }) => ({ probabilities: Float32Array.from([...targets.lon].flatMap(() => chances)) });

it("never shows the model a building from an area that it is tested on", async () => {
  const hidden: number[] = [];
  const spy: Predictor = (trial, progress) => {
    hidden.push(...trial.targets.lat);
    expect(trial.surveys[0].lat.filter((lat) => trial.targets.lat.includes(lat))).toHaveLength(0);
    return always([1, 0, 0, 0, 0, 0])(trial, progress);
  };
  expect(await heldOutScore(evidenceOf(10), spy, 1, silent)).toMatchObject({
    buildings: 200,
    model: { accuracy: 0 },
    baseline: { accuracy: 0.75 },
  });
  expect(hidden).toHaveLength(200);
});

it("scores within the grades that the list could hold", async () => {
  const score = await heldOutScore(evidenceOf(10, ["slight", "severe"]), always([0.6, 0.1, 0, 0.3, 0, 0]), 1, silent);
  expect(score?.model).toEqual({
    accuracy: 0.25,
    logLoss: expect.closeTo(-0.75 * Math.log(0.25) - 0.25 * Math.log(0.75), 5),
  });
});

it("gives no score for a survey of one place", async () => {
  expect(await heldOutScore(evidenceOf(1), always([1, 0, 0, 0, 0, 0]), 1, silent)).toBeNull();
});
