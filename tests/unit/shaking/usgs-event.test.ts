import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readInput } from "@/lib/formats/read-input";
import { downloadUsgsEvent } from "@/lib/shaking/usgs-event";
import { BIN, scratchFolder } from "../../support/command-line";
import { VERTICAL_FAULT } from "./shaking-fixtures";

const scratch = scratchFolder();
afterAll(scratch.remove);

const QUERY = "/fdsnws/event/1/query?format=geojson&eventid=xx1000test";
type Answer = object | ((response: ServerResponse) => void);

/** Serves `answers` by path, which may be filled in once its address is known. */
async function mockService() {
  const answers: Record<string, Answer> = {};
  const asked: string[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const answer = answers[url];
    if (typeof answer === "function") answer(response);
    else response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const download = (settings = {}, id = "xx1000test") =>
    downloadUsgsEvent(id, scratch.path(), { baseUrl, ...settings });
  return { answers, asked, baseUrl, download };
}

const detail = (products: object, mag: number | null = 7.4) => ({
  type: "Feature",
  geometry: { type: "Point", coordinates: [0.1, 0.2, 12] },
  properties: { mag, place: "Simulated place", time: 1675646254000, products },
});
const shakemap = (folder: string, more = {}) => ({
  status: "UPDATE",
  preferredWeight: 100,
  contents: Object.fromEntries(
    ["rupture.json", "stationlist.json"].map((name) => [`download/${name}`, { url: `${folder}/${name}` }]),
  ),
  ...more,
});
const RUPTURE = {
  type: "FeatureCollection",
  metadata: { lon: 0.1, lat: 0.2, depth: 12, mag: 7.4 },
  features: [
    { type: "Feature", properties: {}, geometry: { type: "MultiPolygon", coordinates: [VERTICAL_FAULT.rings] } },
  ],
};
const channels = ["HNE", "HNN"].map((name) => ({
  name,
  amplitudes: [{ name: "pga", value: 30, units: "%g", flag: "0" }],
}));
const stationList = (station_type: string) => ({
  type: "FeatureCollection",
  features: [
    {
      type: "Feature",
      id: "XX.A",
      properties: { code: "A", station_type, pga: 30, channels },
      geometry: { type: "Point", coordinates: [0.2, 0.1] },
    },
  ],
});

async function completeService(stationType = "seismic") {
  const service = await mockService();
  const { answers, baseUrl } = service;
  const withdrawn = shakemap(`${baseUrl}/withdrawn`, { status: "DELETE", preferredWeight: 300, contents: [] });
  answers[QUERY] = detail({
    shakemap: [shakemap(`${baseUrl}/old`, { preferredWeight: 1 }), withdrawn, shakemap(`${baseUrl}/new`)],
  });
  answers["/new/rupture.json"] = (response) => response.writeHead(302, { location: "/moved" }).end();
  answers["/moved"] = RUPTURE;
  answers["/new/stationlist.json"] = stationList(stationType);
  return service;
}

test("the preferred ShakeMap's rupture and stations are saved as readable files", async () => {
  const { title, rupture, stations, notes } = await (await completeService()).download({}, " XX1000test ");
  expect([title, notes]).toEqual(["M 7.4, Simulated place", []]);
  expect((await readInput(rupture, { kind: "rupture" })).rupture.rings).toEqual(VERTICAL_FAULT.rings);
  expect((await readInput(stations, { kind: "stations" })).stations).toMatchObject([
    { pgaGal: expect.closeTo(294.2, 1) },
  ]);
});

test("before any ShakeMap, the origin and mechanism stand in for the rupture", async () => {
  const { answers, download } = await mockService();
  answers[QUERY] = detail({ "moment-tensor": [{ properties: { "nodal-plane-1-rake": "-88.5" } }] });
  const { rupture, stations, notes } = await download();
  expect([stations, notes.length]).toEqual([null, 2]);
  expect((await readInput(rupture, { kind: "rupture" })).rupture).toEqual({
    origin: { lon: 0.1, lat: 0.2, depthKm: 12, magnitude: 7.4, rakeDeg: -88.5, time: "2023-02-06T01:17:34.000Z" },
    rings: [],
  });
});

test("a list of felt reports alone counts as no stations", async () => {
  const event = await (await completeService("macroseismic")).download();
  expect(event).toMatchObject({ stations: null, notes: [expect.stringContaining("no instruments")] });
});

test.each<[string, Answer | undefined]>([
  ["has no event xx1000test", undefined],
  ["has deleted the event", (response) => response.writeHead(409).end()],
  ["answered 503", (response) => response.writeHead(503).end()],
  ["is not in its format", (response) => response.end("<html>Sign in</html>")],
  ["not yet given event xx1000test a magnitude", detail({}, null)],
  ["could not be fetched", (response) => response.destroy()],
  ["larger than the limit of 0.01 MB", (response) => response.write(" ".repeat(20_000))],
  ["redirects without end", (response) => response.writeHead(302, { location: QUERY }).end()],
])("a failure is named: %s", async (message, answer) => {
  const { answers, download } = await mockService();
  answers[QUERY] = answer;
  await expect(download({ mostBytes: 10_000 })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test.each<[string, Answer]>([
  ["never answers", () => {}],
  ["stalls halfway", (response) => response.write("{")],
])("a service that %s is given up on", async (_, answer) => {
  const { answers, download } = await mockService();
  answers[QUERY] = answer;
  await expect(download({ timeoutMs: 200 })).rejects.toThrow("did not arrive within 0.2 s");
});

test("neither a product link nor a redirect is followed to another address", async () => {
  const [{ answers, download }, other] = [await mockService(), await mockService()];
  for (const answer of [
    detail({ shakemap: [shakemap(other.baseUrl)] }),
    (response) => response.writeHead(302, { location: other.baseUrl }).end(),
  ]) {
    answers[QUERY] = answer;
    await expect(download()).rejects.toThrow("is not followed");
  }
  expect(other.asked).toEqual([]);
});

test("a mistyped id is refused before any request", async () => {
  const { asked, download } = await mockService();
  await expect(download({}, "us 6000/jllz")).rejects.toThrow("is not a USGS event id");
  expect(asked).toEqual([]);
});

test("the command line takes a shock by its id", async () => {
  const { baseUrl } = await completeService();
  writeFileSync(scratch.path("sites.csv"), "id,lon,lat\na,0.2,0.1\n");
  const words = [
    "--usgs",
    "xx1000test",
    "--usgs-url",
    baseUrl,
    "--sites",
    scratch.path("sites.csv"),
    "--exact-stations",
  ];
  const { stderr } = await promisify(execFile)(process.execPath, [
    BIN,
    "shaking",
    ...words,
    "--out",
    scratch.path("out.csv"),
  ]);
  expect(stderr).toContain("M 7.4, Simulated place");
  const [, rjbKm, lnPgaG] = readFileSync(scratch.path("out.csv"), "utf8").split("\n")[1].split(",").map(Number);
  expect([rjbKm, Math.exp(lnPgaG)]).toEqual([expect.closeTo(22.24, 1), expect.closeTo(0.3, 3)]);
});
