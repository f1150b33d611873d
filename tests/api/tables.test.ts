import { afterAll, beforeAll, expect, it } from "vitest";
import { csvOf, type Row, rowsOf, screeningRows, villageRows } from "../support/building-tables";
import { startServer, type TestServer } from "../support/server";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function send(rows: Row[] | string) {
  const { id, steps } = await server.api.call(
    "POST",
    "/api/tables?name=table.csv",
    new Blob([typeof rows === "string" ? rows : csvOf(rows)]),
  );
  return { id, path: `/api/tables/${id}`, read: await server.api.ended(steps.read.job) };
}

const step = async ({ path }: { path: string }, request: object) =>
  server.api.ended(await server.api.call("POST", `${path}/steps`, request));
const downloaded = async (path: string) => rowsOf(await (await server.api.fetch("GET", path)).text());

it("keeps a model, and applies it to an event's inventory after its table is deleted", async () => {
  const table = await send(villageRows(400));
  const kept = await step(table, { step: "keep", choices: { target: "damage" }, model: "logistic", name: "Villages" });
  await server.api.call("DELETE", table.path);
  expect((await server.api.fetch("GET", table.path)).status).toBe(404);
  expect(await server.api.get("/api/table-models")).toMatchObject([
    { id: kept.id, name: "Villages", rowCount: 400, score: { testRows: 60 } },
  ]);

  const inventory = villageRows(30, 2).map(({ damage: _, ...row }, at) => ({ ...row, lon: 37 + at / 100, lat: 37.5 }));
  const { uploadId } = await server.api.import(await server.api.createEvent(), ["inventory.csv", csvOf(inventory)]);
  const copy = { path: `/api/tables/${(await server.api.call("POST", "/api/tables/from-upload", { uploadId })).id}` };
  expect(await step(copy, { step: "predict", modelId: kept.id })).toMatchObject({
    status: "done",
    result: { rowCount: 30, report: null },
  });
  expect((await downloaded(`${copy.path}/outputs/predict`)).map(({ building_id }) => building_id)).toEqual(
    inventory.map((row: Row) => row.building_id),
  );
  expect(
    (await server.api.get(`${copy.path}/outputs/predict?format=geojson`)).features[1].geometry.coordinates,
  ).toEqual([37.01, 37.5]);

  const misused = await server.api.fetch("POST", `${copy.path}/steps`, {
    step: "screen",
    choices: {},
    modelId: kept.id,
  });
  expect(misused.status).toBe(422);
  expect((await step(await send("id,age\n1,5\n"), { step: "predict", modelId: kept.id })).failure?.message).toContain(
    '"ward_id"',
  );
});

it("says why a table cannot be read or screened", async () => {
  expect((await send("")).read.failure?.message).toContain("table.csv");
  const table = await send("id,storeys\na,3\nb,many\n");
  expect((await step(table, { step: "screen", choices: {} })).failure?.message).toContain(
    'At line 3, column "storeys"',
  );
  expect((await server.api.fetch("GET", `${table.path}/outputs/screen`)).status).toBe(404);
});

it("lets a viewer read a priority list, and hands its scores to an event's buildings as traits", async () => {
  const rows = screeningRows(20);
  const table = await send(rows);
  const job = await step(table, { step: "screen", choices: {} });
  const viewer = await server.apiAs("viewer");
  const [first] = (await viewer.get(`${table.path}/results/${job.id}`)).buildings;
  expect((await downloaded(`${table.path}/outputs/screen`))[0]).toMatchObject({
    id: first.id,
    rank: "1",
    score: String(first.score.low),
  });

  const eventId = await server.api.createEvent();
  await server.api.import(eventId, ["inventory.csv", csvOf(rows.map(({ id, lon, lat }) => ({ id, lon, lat })))]);
  const staged = await server.api.call("POST", `${table.path}/traits`, { eventId });
  await server.api.done(staged.job);
  await server.api.done(await server.api.call("POST", `/api/events/${eventId}/uploads/${staged.uploadId}/import`, {}));
  const place = await server.api.get(
    `${await server.api.mapPath(eventId)}/places/${rows.findIndex(({ id }) => id === first.id)}`,
  );
  expect(JSON.stringify(place)).toMatch(new RegExp(`"screening_score"\\W+${Math.abs(first.score.low)}"`));
  expect((await viewer.fetch("GET", `/api/tables/${staged.uploadId}/results/${staged.job.id}`)).status).toBe(404);
});
