import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { COLLAPSED } from "@/lib/damage/grades";
import { fusionEstimate } from "@/lib/estimate/fusion/fusion-estimate";
import { FUSION_DEFAULTS } from "@/lib/estimate/fusion/fusion-settings";
import { kmBetween } from "@/lib/estimate/fusion/places";
import { nextInspections } from "@/lib/estimate/inspections/next-inspections";
import { visitingOrder } from "@/lib/estimate/inspections/walks";
import { sum } from "@/lib/numerics/vectors";
import { aftermap, scratchFolder } from "../../support/command-line";
import { evidenceOf, foreignEvent, RUN, walksIn } from "../../support/foreign-event";
import { simulatedFiles } from "../../support/simulated";

const scratch = scratchFolder();
afterAll(scratch.remove);

const event = foreignEvent(3, 8000);
const walked = walksIn(event, 10, 1);
const { evidence, hidden } = evidenceOf(event, walked);
const plan = (count: number, teams: number, aim, from = evidence) =>
  nextInspections(from, FUSION_DEFAULTS, { count, teams, aim }, RUN);

test.each(["totals", "collapses"])(
  "aiming at %s, each team gets its share, within a kilometre, in order",
  async (aim) => {
    const stops = await plan(103, 4, aim);
    expect(new Set(stops.map(({ target }) => target)).size).toBe(103);
    for (const [team, size] of [26, 26, 26, 25].entries()) {
      const walk = stops.filter((stop) => stop.team === team + 1);
      expect(walk.map(({ order }) => order)).toEqual(Array.from({ length: size }, (_, at) => at + 1));
      const rows = walk.map(({ target }) => hidden[target]);
      expect(Math.max(...rows.flatMap((a) => rows.map((b) => kmBetween(event, a, b))))).toBeLessThan(1.01);
      expect(walk[3].legKm).toBeCloseTo(kmBetween(event, rows[2], rows[3]), 2);
    }
  },
);

test("chosen walks narrow the districts' intervals more than walks from random starts", async () => {
  // One draw of random walks can be lucky, so the mean of four is the mark to beat.
  const widthAfter = async (surveyed: number[]) => {
    const { totals } = await fusionEstimate(evidenceOf(event, surveyed).evidence, FUSION_DEFAULTS, RUN);
    return sum(totals[0].map(({ low, high }) => high - low));
  };
  const chosen = (await plan(250, 10, "totals")).map(({ target }) => hidden[target]);
  const unguided = await Promise.all(
    [2, 3, 4, 5].map((seed) => widthAfter([...new Set([...walked, ...walksIn(event, 10, seed)])])),
  );
  expect(await widthAfter([...walked, ...chosen])).toBeLessThan((0.9 * sum(unguided)) / unguided.length);
});

test("aiming at collapses finds several times as many as chance would", async () => {
  const collapsedShare = (rows: number[]) => rows.filter((row) => event.grades[row] === COLLAPSED).length / rows.length;
  const chosen = (await plan(100, 4, "collapses")).map(({ target }) => hidden[target]);
  expect(collapsedShare(chosen)).toBeGreaterThan(3 * collapsedShare([...hidden]));
});

test.each(["totals", "collapses"])(
  "aiming at %s, a request for more than is left gets all that is left",
  async (aim) => {
    const few = evidenceOf(event, [...event.grades.keys()].filter((row) => row % 1000 > 0).slice(0, 7992)).evidence;
    const stops = await plan(50, 3, aim, { ...few, surveys: [] });
    expect(stops.map(({ target }) => target).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  },
);

test("a request past the limits is refused", async () => {
  await expect(plan(100, 0, "totals")).rejects.toThrow("1 to 1000 teams, not 0");
  await expect(plan(20_001, 4, "totals")).rejects.toThrow("1 to 20000 buildings");
});

test("stops on a circle are visited round it", () => {
  const angles = [0, 5, 2, 7, 1, 4, 6, 3].map((step) => (step * Math.PI) / 4);
  const points = { eastKm: Float64Array.from(angles, Math.cos), northKm: Float64Array.from(angles, Math.sin) };
  const path = visitingOrder([...angles.keys()], points);
  expect(sum(path.slice(1).map((stop, at) => kmBetween(points, path[at], stop)))).toBeCloseTo(
    14 * Math.sin(Math.PI / 8),
    10,
  );
});

test("the next command writes uninspected buildings of the inventory, by team and order", async () => {
  const { event: simulated, shocks, survey, inventory } = await simulatedFiles(scratch.path("event"), 3000);
  const inputs = ["--stations", shocks[0].stations.path, "--rupture", shocks[0].rupture.path, "--survey", survey.path];
  const out = scratch.path("next.csv");
  const { status, stderr } = aftermap(
    "next",
    ...inputs,
    "--inventory",
    inventory.path,
    "--match",
    "--count",
    "50",
    "--out",
    out,
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining("The longest walk is")]);
  const [header, ...rows] = readFileSync(out, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  expect(header).toEqual(["id", "lon", "lat", "team", "order"]);
  expect(rows.map((cells) => cells.slice(3).join())).toEqual(
    [1, 2].flatMap((team) => Array.from({ length: 25 }, (_, at) => `${team},${at + 1}`)),
  );
  for (const [id, lon] of rows) {
    const row = simulated.buildings.ids.indexOf(id);
    expect([simulated.surveyed[row], simulated.buildings.lon[row]]).toEqual([0, Number(lon)]);
  }
});
