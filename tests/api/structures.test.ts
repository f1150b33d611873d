import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LIMIT_PRESETS } from "@/lib/structures/fragility/limit-states";
import { startServer, type TestServer } from "../support/server";
import { fixture } from "../unit/structures/support";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const ITEMS = "/api/structures/items";
const limits = LIMIT_PRESETS["hazus-c1-moderate"];
const start = (body: object) => server.api.call("POST", "/api/structures/analyses", body);
const made = async (job): Promise<string[]> => (await server.api.done(await job)).result.itemIds;
const send = async (holds: string, name: string, bytes?: Blob) =>
  made(
    server.api.call(
      "POST",
      `/api/structures/files?holds=${holds}&name=${name}`,
      bytes ?? (await openAsBlob(fixture(name))),
    ),
  );

test("a calibration makes a new structure, and removing the old one removes only its own analyses", async () => {
  const [structureId] = await send("structure", "six-storeys.csv");
  const [calibrationId, fittedId] = await made(start({ task: "calibrate", structureId, periodsS: [1.5] }));
  expect((await server.api.get(`${ITEMS}/${fittedId}`)).modes[0].periodS).toBeCloseTo(1.5, 2);
  await server.api.call("DELETE", `${ITEMS}/${structureId}`);
  expect((await server.api.get(ITEMS)).map(({ id }) => id)).toEqual([fittedId]);
  expect((await server.api.fetch("GET", `${ITEMS}/${calibrationId}`)).status).toBe(404);
});

test("a record that is sent twice is kept once, and an id of the wrong kind is refused", async () => {
  await send("record", "sweep.txt");
  const [recordId] = await send("record", "sweep.txt");
  expect((await server.api.get(ITEMS)).filter(({ kind }) => kind === "record")).toMatchObject([{ id: recordId }]);
  const job = await server.api.ended(
    await start({ task: "respond", structureId: recordId, recordIds: [recordId], scale: 1, limits }),
  );
  expect(job.failure.message).toMatch(/does not exist/);
  expect((await server.api.fetch("GET", `${ITEMS}/${recordId}/files/curves.csv`)).status).toBe(404);
});

test("another solver's strains and runs give storey damage and curves", async () => {
  const [strainsId] = await send("strains", "strains.csv");
  expect(await (await server.api.fetch("GET", `${ITEMS}/${strainsId}/files/damage.csv`)).text()).toMatch(
    /,1,0.594,Moderate/,
  );

  const rows = [0.6, 0.9, 1.1, 1.6].flatMap((factor, record) =>
    [0.4, 0.6, 0.8, 1, 1.4, 2].map((sa) => `R${record},${sa},${sa * factor}`),
  );
  const [runsId] = await send("runs", "runs.csv", new Blob([`Record,Sa(T1) [g],Drift (%)\n${rows.join("\n")}`]));
  const [id] = await made(start({ task: "curves", runsId, measure: "sa-t1", limits }));
  const { curves } = await server.api.get(`${ITEMS}/${id}`);
  expect(curves[1].fit.median).toBeCloseTo(0.87, 1);
  expect(curves[3]).toMatchObject({ fit: null, remark: expect.stringContaining("No run reached") });

  const prior = {
    eventId: await server.api.createEvent(),
    buildingType: "tower",
    grades: ["slight", "moderate", "severe", "collapsed"],
  };
  await expect(server.api.call("POST", `${ITEMS}/${id}/prior`, prior)).rejects.toThrow(/422.*works in PGA/);
  await expect(server.api.call("POST", `${ITEMS}/${id}/prior`, { ...prior, eventId: randomUUID() })).rejects.toThrow(
    /404/,
  );
});
