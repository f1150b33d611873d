import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { GRADES, SEVERE } from "@/lib/damage/grades";
import { headlineOf } from "@/lib/maps/headline";
import { sum } from "@/lib/numerics/vectors";
import type { Api } from "../support/api";
import { scratchFolder } from "../support/command-line";
import { startServer, type TestServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";
import { decode, tileAt } from "../support/tiles";

const scratch = scratchFolder();
let server: TestServer;
let api: Api;
let files: Awaited<ReturnType<typeof simulatedFiles>>;
let eventId: string;
beforeAll(async () => {
  [server, files] = await Promise.all([startServer(), simulatedFiles(scratch.path("event"), 4000)]);
  api = server.api;
  eventId = await api.loadSimulated(files);
  // The simulated damage comes from both shocks.
  for (const { path } of Object.values(files.shocks[1])) await api.import(eventId, path, { shock: 2 });
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

const estimate = (id: string, changes: object) => api.call("POST", `/api/events/${id}/estimates`, changes);
const summaryOf = async (id: string) => (await api.settled(id)).map?.summary;

it("estimates every unvisited building by itself, near the truth, with a score beside the baseline", async () => {
  const { grades, surveyed } = files.event;
  const summary = await summaryOf(eventId);
  expect(summary?.totals).toMatchObject({
    buildings: 4000,
    estimatedBuildings: 4000 - sum([...surveyed]),
    inspected: GRADES.map((_, wanted) => grades.filter((grade, row) => surveyed[row] && grade === wanted).length),
  });
  const truth = grades.filter((grade) => grade >= SEVERE).length;
  expect(Math.abs(headlineOf(summary.totals).total / truth - 1)).toBeLessThan(0.3);
  expect(summary?.estimate).toMatchObject({ model: "fusion", isStale: false, ifDamaged: false });
  expect(summary.estimate.score.model.logLoss).toBeLessThan(summary.estimate.score.baseline.logLoss);
  const districts = await api.get(`${await api.mapPath(eventId)}/areas/1`);
  expect(sum(districts.map((area) => headlineOf(area).total))).toBeCloseTo(headlineOf(summary.totals).total, 3);
});

it("serves tiles whose buildings have probabilities and six stations, nearest first", async () => {
  const { buildings, surveyed } = files.event;
  const row = surveyed.indexOf(0);
  const tile = tileAt(buildings.lon[row], buildings.lat[row], 15);
  const map = await api.mapPath(eventId);
  const response = await api.fetch("GET", `${map}/tiles/15/${tile.x}/${tile.y}`);
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect(
    decode(new Uint8Array(await response.arrayBuffer()), tile).find(({ id }) => id === row)?.properties,
  ).toHaveProperty("estimate");
  const { id, probabilities, stations } = await api.get(`${map}/places/${row}`);
  const distances = stations.map(({ distanceKm }) => distanceKm);
  expect([id, sum(probabilities), distances.length]).toEqual([buildings.ids[row], expect.closeTo(1, 4), 6]);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
});

it("publishes nothing from a cancelled estimate", async () => {
  const before = await api.event(eventId);
  const job = await estimate(eventId, { model: "network" });
  await expect.poll(async () => (await api.get(`/api/jobs/${job.id}`)).status, { timeout: 30_000 }).toBe("running");
  expect((await api.fetch("GET", "/api/health")).status).toBe(200);
  await api.call("POST", `/api/jobs/${job.id}/cancel`);
  // The lane is free again only once the cancelled job has let go of it.
  await api.ended(await estimate(await api.createEvent(), {}));
  expect([(await api.ended(job)).status, await api.event(eventId)]).toEqual(["cancelled", before]);
});

it("says why an estimate cannot be made", async () => {
  expect((await api.ended(await estimate(await api.createEvent(), {}))).failure?.message).toMatch(/needs stations/);
});

it("gives rates and no counts for stations alone, leaves a dead station out, and keeps it on request", async () => {
  const id = await api.createEvent();
  const stations = readFileSync(files.shocks[0].stations.path, "utf8");
  await api.import(id, ["stations.csv", `${stations}DEAD,36.74,37.18,0.02,0.02,0.01,400\n`]);
  expect(await summaryOf(id)).toMatchObject({ totals: { buildings: 0 }, contours: ["intensity", "rate"] });
  const dead = async () => (await api.get(`${await api.mapPath(id)}/shocks`))[0].stations.at(-1);
  expect(await dead()).toMatchObject({ code: "DEAD", isUsed: false, flag: expect.any(String) });
  await api.done(await estimate(id, { restoredStations: { 1: ["DEAD"] } }));
  expect((await dead()).isUsed).toBe(true);
});

it("asks which shock a second station table belongs to", async () => {
  const { job, path } = await api.send(eventId, ["more.csv", "code,lon,lat,pga_gal\nX,36.9,37.5,300\n"]);
  await api.done(job);
  await expect(api.call("POST", `${path}/import`, {})).rejects.toThrow(/which shock/);
});

it('labels a learner that saw no undamaged building "grade, if damaged", and keeps earlier estimates', async () => {
  const id = await api.createEvent();
  const { buildings, grades } = files.event;
  const damaged = [...grades.keys()]
    .filter((row) => row % 4 === 0 && grades[row] > 0)
    .map((row) => `${buildings.lon[row]},${buildings.lat[row]},${GRADES[grades[row]]}`);
  await api.import(id, ["damaged.csv", `lon,lat,damage\n${damaged.join("\n")}`], { surveyDate: "2023-02-09" });
  await api.import(id, files.inventory.path);
  await api.import(id, files.shocks[0].stations.path);
  const fused = await summaryOf(id);
  expect(fused.totals.estimated[0] / fused.totals.estimatedBuildings).toBeGreaterThan(0.2);

  await api.done(await estimate(id, { model: "logistic" }));
  expect(await summaryOf(id)).toMatchObject({
    estimate: { model: "logistic", ifDamaged: true },
    totals: { estimated: null, estimatedBuildings: 4000 - damaged.length },
  });
  expect((await api.get(`/api/events/${id}/maps`)).map(({ summary }) => summary.estimate.model)).toEqual([
    "fusion",
    "logistic",
  ]);
});
