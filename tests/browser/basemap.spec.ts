import type { Page } from "@playwright/test";
import { startServer } from "../support/server";
import { startStyleService, writeStreetArchive } from "../support/street-map";
import { expect, signInContext, test } from "./fixtures";
import { drawn, lookAt } from "./map";

/** Where the invented tile has its village. */
const VILLAGE: [number, number] = [36.958008, 37.546852];
const SURVEY = `id,lon,lat,damage\n${Array.from({ length: 12 }, (_, at) => `${at},${36.955 + at / 2000},37.544,severe`).join("\n")}`;

async function showSurvey(setting: string) {
  const server = await startServer({ env: { AFTERMAP_BASEMAP: setting } });
  const eventId = await server.api.createEvent();
  await server.api.import(eventId, ["survey.csv", SURVEY], { surveyDate: "2023-02-08" });
  return { server, eventId };
}

const namesIn = async (page: Page, layer: string) =>
  (await drawn(page, layer)).map(({ properties }) => properties.name);
const countIn = (page: Page, layer: string) => expect.poll(async () => (await drawn(page, layer)).length);

test("a PMTiles file puts streets under the damage", async ({ browser, scratch }) => {
  writeStreetArchive(scratch("streets.pmtiles"), "protomaps");
  const { server, eventId } = await showSurvey(scratch("streets.pmtiles"));
  const context = await browser.newContext();
  try {
    await signInContext(context, server.api);
    const page = await context.newPage();
    await page.goto(`${server.url}/events/${eventId}`);
    await lookAt(page, VILLAGE, 14.2);
    for (const layer of ["street-roads", "street-buildings", "places-field"])
      await countIn(page, layer).toBeGreaterThan(0);
    expect(await namesIn(page, "street-places")).toEqual(["Çağlayan"]);
    await expect(page.getByText("Invented")).toBeVisible();
  } finally {
    await context.close();
    await server.stop();
  }
});

test("on a public page, damage never waits for a remote style, which is used only if it answers", async ({
  browser,
}) => {
  const mock = await startStyleService();
  const { server, eventId } = await showSurvey(`${mock.origin}/style.json`);
  const page = await browser.newPage();
  try {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const link = await server.api.call("POST", `/api/events/${eventId}/links`, {
      label: "Press",
      showsBuildings: true,
    });
    const address = `${server.url}${link.path}?at=${VILLAGE},14.2`;
    let sendTiles: () => void;
    mock.tilesWaitFor = new Promise((resolve) => {
      sendTiles = resolve;
    });
    const tileIsAsked = page.waitForRequest((request) => request.url().startsWith(mock.tileOrigin));
    await page.goto(address);
    await tileIsAsked;
    await countIn(page, "places-field").toBe(12);
    expect(await drawn(page, "basemap-rupture")).toEqual([]);

    sendTiles();
    await expect.poll(() => namesIn(page, "basemap-names")).toEqual(["Çağlayan"]);
    await countIn(page, "places-field").toBe(12);
    expect(await page.getByTestId("map").evaluate(({ map }) => map.hasImage("field-3"))).toBe(true);
    expect([faults, new Set(mock.asked)]).toEqual([[], new Set(["/style.json"])]);

    mock.isDown = true;
    const refused = page.waitForResponse(`${mock.origin}/style.json`);
    await page.goto(address);
    await refused;
    await countIn(page, "places-field").toBe(12);
    await countIn(page, "land").toBeGreaterThan(0);
  } finally {
    await page.close();
    await server.stop();
    mock.stop();
  }
});
