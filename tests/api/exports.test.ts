import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { GRADES } from "@/lib/damage/grades";
import { MAP_FORMATS } from "@/lib/exports/choices";
import { headlineOf } from "@/lib/maps/headline";
import type { MapSummary } from "@/lib/maps/map-data";
import { sum } from "@/lib/numerics/vectors";
import type { Plan } from "@/lib/server/estimates/plan-inspections.worker";
import type { Api } from "../support/api";
import { scratchFolder } from "../support/command-line";
import { gdalCounts, hasGdal } from "../support/gdal";
import { startServer, type TestServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";

const BUILDINGS = 1500;
const scratch = scratchFolder();
let server: TestServer;
let viewer: Api;
let eventId: string;
let mapPath: string;
let summary: MapSummary;

beforeAll(async () => {
  mkdirSync(scratch.path("tmp"));
  server = await startServer({ env: { TMPDIR: scratch.path("tmp") } });
  eventId = await server.api.loadSimulated(await simulatedFiles(scratch.path("files"), BUILDINGS));
  viewer = await server.apiAs("viewer");
  mapPath = await server.api.mapPath(eventId);
  ({ summary } = (await server.api.event(eventId)).map);
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

async function bytesOf(what: string) {
  const response = await viewer.fetch("GET", `${mapPath}/exports/${what}`);
  expect(response.status).toBe(200);
  return Buffer.from(await response.arrayBuffer());
}

const rowsOf = async (what: string): Promise<Record<string, string>[]> => parse(await bytesOf(what), { columns: true });

test("the exports add up to the dashboard's totals", async () => {
  const { total, estimated } = headlineOf(summary.totals);
  const buildings = await rowsOf("buildings");
  expect(buildings).toHaveLength(BUILDINGS);
  const inspected = GRADES.map((grade) => buildings.filter(({ damage }) => damage === grade).length);
  expect(inspected).toEqual(summary.totals.inspected);
  expect(sum(buildings.map((row) => Number(row.p_severe_or_worse)))).toBeCloseTo(estimated, 1);

  const areas = await rowsOf("areas/1");
  expect(sum(areas.map((row) => Number(row.out_of)))).toBe(BUILDINGS);
  expect(Math.abs(sum(areas.map((row) => Number(row.severe_or_worse))) - total)).toBeLessThan(0.05 * areas.length);
  expect(Number(areas[0].severe_or_worse_low)).toBeLessThan(Number(areas[0].severe_or_worse_high));
});

test.skipIf(!hasGdal)("GDAL opens every format with the right count", async () => {
  const areaCount = (await viewer.get(`${mapPath}/areas/0`)).length;
  for (const [what, count] of Object.entries({ buildings: BUILDINGS, "areas/0": areaCount })) {
    for (const format of MAP_FORMATS) {
      const path = scratch.path(`export.${format}`);
      writeFileSync(path, await bytesOf(`${what}?format=${format}`));
      const header = format === "xlsx" ? ["-oo", "HEADERS=FORCE"] : [];
      expect(sum(Object.values(gdalCounts(path, ...header))), `${what} as ${format}`).toBe(count);
    }
  }
});

test("a planned inspection list downloads with its own event only", async () => {
  const job = await server.api.call("POST", `/api/events/${eventId}/inspections`, { teams: 2, buildingsPerTeam: 3 });
  const { stops } = (await server.api.done(job)).result as Plan;
  const path = `/api/events/${eventId}/exports/inspections/${job.id}`;
  const textOf = async (format: string) => (await viewer.fetch("GET", `${path}?format=${format}`)).text();
  expect(parse(await textOf("csv"), { columns: true, cast: true })).toMatchObject(
    stops.map(({ id, team, order, severeChance }) => {
      return { id, team, order, source: "estimate", p_severe_or_worse: expect.closeTo(severeChance, 3) };
    }),
  );
  const gpx = await textOf("gpx");
  expect([gpx.match(/<wpt /g).length, gpx.match(/<rte>/g).length]).toEqual([6, 2]);
  expect((await viewer.fetch("GET", path.replace(eventId, await server.api.createEvent()))).status).toBe(404);
});

test("a map gives the same bytes after its event is renamed, under a name that is only a name", async () => {
  const before = await bytesOf("buildings?format=kmz");
  await server.api.call("PATCH", `/api/events/${eventId}`, { name: '../Şubat "6"; <b>.exe' });
  const response = await viewer.fetch("GET", `${mapPath}/exports/buildings?format=kmz`);
  expect(decodeURIComponent(response.headers.get("content-disposition"))).toMatch(
    /^attachment; filename\*=UTF-8''Şubat-6-b-exe_buildings_[\d-]+T\d{4}Z\.kmz$/,
  );
  expect(Buffer.from(await response.arrayBuffer()).equals(before)).toBe(true);
});

test("what does not exist is refused by name", async () => {
  const otherEvent = await server.api.createEvent();
  const estimate = (await server.api.work(eventId)).jobs.find(({ kind }) => kind === "estimate");
  for (const [path, status, message] of [
    [`${mapPath}/exports/buildings?format=gpx`, 400, "format"],
    [`${mapPath}/exports/areas/9`, 404, "level of areas"],
    [`${mapPath.replace(eventId, otherEvent)}/exports/buildings`, 404, "map"],
    [`/api/events/${eventId}/exports/inspections/${estimate.id}`, 404, "inspection list"],
  ] as const) {
    const response = await viewer.fetch("GET", path);
    expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(message)]);
  }
});

test("a download that is given up leaves no file behind, and holds up no other", async () => {
  const drafts = () => readdirSync(scratch.path("tmp")).filter((name) => name.startsWith("aftermap-job-"));
  const stop = new AbortController();
  const url = `${server.url}${mapPath}/exports/buildings?format=kmz`;
  const givenUp = fetch(url, { headers: viewer.headers, signal: stop.signal }).catch(({ name }) => name);
  await vi.waitFor(() => expect(drafts()).toHaveLength(1), { interval: 2, timeout: 20_000 });
  stop.abort();
  expect(await givenUp).toBe("AbortError");
  expect((await viewer.fetch("HEAD", `${mapPath}/exports/buildings`)).status).toBe(200);
  expect(await rowsOf("buildings")).toHaveLength(BUILDINGS);
  expect(drafts()).toEqual([]);
  expect(server.output()).not.toContain("A request failed");
});
