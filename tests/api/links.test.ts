import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Api } from "../support/api";
import { scratchFolder } from "../support/command-line";
import { startServer, type TestServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";
import { countIn, decode, tileAt } from "../support/tiles";

const scratch = scratchFolder();
let server: TestServer;
let stranger: Api;
let eventId: string;
let at: [number, number];
beforeAll(async () => {
  const files = await simulatedFiles(scratch.path("event"), 3000);
  const row = files.event.surveyed.indexOf(1);
  at = [files.event.buildings.lon[row], files.event.buildings.lat[row]];
  server = await startServer();
  stranger = new Api(server.url);
  eventId = await server.api.loadSimulated(files);
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

async function createLink(choices: object = {}, ofEvent = eventId) {
  const { id, path } = await server.api.call("POST", `/api/events/${ofEvent}/links`, {
    label: "Press office",
    ...choices,
  });
  const root = `/api${path}`;
  const event = await stranger.get(root);
  return { id, root, event, map: `${root}/maps/${event.map?.id}` };
}
const tilePath = (map: string, z: number) => `${map}/tiles/${Object.values(tileAt(...at, z)).join("/")}`;
const statusOf = async (path: string) => (await stranger.fetch("GET", path)).status;
const tileOf = async (map: string, z: number) =>
  decode(new Uint8Array(await (await stranger.fetch("GET", tilePath(map, z))).arrayBuffer()), tileAt(...at, z));

it("shows totals, areas and cells, and no building, id or file name", async () => {
  const { event, map } = await createLink();
  expect(event.map.summary.totals.buildings).toBe(3000);
  expect(Math.max(...(await tileOf(map, 11)).map((cell) => countIn(cell, "estimate")))).toBeGreaterThanOrEqual(10);
  for (const path of [
    tilePath(map, 12),
    tilePath(map, 14),
    tilePath(map, 16),
    `${map}/places/0`,
    `${map}/shape?corners=0,0;1,1;0,1`,
  ])
    expect(await statusOf(path)).toBe(404);
  expect(await stranger.get(`${map}/search?text=SIM-1`)).toEqual([]);
  expect(await server.api.get(`${await server.api.mapPath(eventId)}/search?text=SIM-1`)).toHaveLength(1);
  expect(
    JSON.stringify([event, await stranger.get(`${map}/areas/1`), await stranger.get(`${map}/outlines/1`)]),
  ).not.toMatch(/SIM-|\.kmz|\.csv|Press office/);
});

it("shows observed buildings when granted, though a member has just fetched the same tile", async () => {
  await server.api.fetch("GET", tilePath(await server.api.mapPath(eventId), 14));
  const features = await tileOf((await createLink({ showsBuildings: true })).map, 14);
  expect(new Set(features.flatMap(({ properties }) => Object.keys(properties ?? {})))).toEqual(new Set(["field"]));
});

it("stops at once on revocation, even for a tile that the reader has cached", async () => {
  const { id, root, map } = await createLink();
  const first = await stranger.fetch("GET", tilePath(map, 9));
  const revalidate = async () =>
    (await new Api(server.url, { "If-None-Match": first.headers.get("etag") ?? "" }).fetch("GET", tilePath(map, 9)))
      .status;
  expect([first.headers.get("cache-control"), await revalidate()]).toEqual(["public, no-cache", 304]);
  await server.api.call("DELETE", `/api/events/${eventId}/links/${id}`);
  expect([await statusOf(root), await revalidate()]).toEqual([404, 404]);
});

it("stops when it expires", async () => {
  const expiry = Date.now() + 4000;
  const { root } = await createLink({ expiresAt: new Date(expiry).toISOString() });
  await setTimeout(expiry + 10 - Date.now());
  expect(await statusOf(root)).toBe(404);
});

it("follows the latest map or stays pinned, and opens no other", async () => {
  const following = await createLink();
  const pinned = await createLink({ mapId: following.event.map.id });
  await server.api.done(await server.api.call("POST", `/api/events/${eventId}/estimates`, { seed: 2 }));
  const latestId = (await server.api.event(eventId)).map?.id;
  await expect.poll(async () => (await stranger.get(following.root)).map.id, { timeout: 10_000 }).toBe(latestId);
  const other = await createLink({}, await server.api.createEvent());
  const paths = [pinned.map, following.map, `${pinned.root}/maps/${latestId}`, `${other.root}/maps/${latestId}`];
  expect(await Promise.all(paths.map((path) => statusOf(`${path}/shocks`)))).toEqual([200, 404, 404, 404]);
});
