import { readFileSync, writeFileSync } from "node:fs";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { confirmImport, createEvent, legend, openTab, preview } from "./analyst";
import { expect, test } from "./fixtures";
import { drawn, lookAt, mapIsDrawn } from "./map";

test.skip(!hasReferenceData, "REFERENCE_DATA is not set");

const SHOCK = ["events", "turkiye-2023", "shocks", "1-pazarcik"];

/** Other positions in Kahramanmaraş: the ministry's buildings there, with no grades. */
function writeInventory(path: string) {
  const rows = readFileSync(referencePath("events", "turkiye-2023", "buildings.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(",").slice(0, 3));
  const inCity = rows.filter(([, lon, lat]) => lon > 36.88 && lon < 36.96 && lat > 37.56 && lat < 37.6).slice(0, 3000);
  writeFileSync(path, ["id,lon,lat", ...inCity].join("\n"));
}

test("the Copernicus survey, AFAD's stations and an inventory become a map of observed and estimated damage", async ({
  page,
  server,
  scratch,
}) => {
  writeInventory(scratch("city.csv"));
  const eventId = await createEvent(page, "Kahramanmaraş");

  const survey = await preview(page, referencePath("surveys", "EMSR648_AOI04_GRA_MONIT01_builtUpP_r1_v1.kmz"));
  await expect(survey.getByLabel("The grades come from")).toHaveValue("imagery");
  await expect(survey.getByLabel("Read “Destroyed” as")).toHaveValue("collapsed");
  await expect.poll(async () => (await drawn(page, "sketch")).length).toBeGreaterThan(2500);
  await survey.getByLabel("Survey date").fill("2023-02-09");
  await confirmImport(survey);
  await expect(survey.locator(".tally")).toContainText("Accepted4,619");

  await confirmImport(await preview(page, scratch("city.csv")));
  await confirmImport(await preview(page, referencePath(...SHOCK, "rupture.json")));
  await confirmImport(await preview(page, referencePath(...SHOCK, "stations.csv")));
  await server.api.settled(eventId);

  await openTab(page, "Estimate");
  await expect(page.getByText(/Shock 1: \d+ of 112 stations look faulty/)).toBeVisible();
  await page.getByLabel("Model").selectOption("network");
  await page.getByRole("button", { name: "Run estimate" }).click();
  await expect(page.getByText(/^Neural network ·/)).toBeVisible({ timeout: 150_000 });
  await expect(page.getByRole("row", { name: /Commonest grade/ })).toBeVisible();

  await openTab(page, "Overview");
  await expect(legend(page, "imagery")).toHaveText(["286", "0", "185", "0", "456", "3,692", "4,619"]);
  await expect(legend(page, "estimate").last()).toHaveText("3,000");
  await expect(legend(page, "field")).toHaveCount(0);
  await expect(page.getByText("No field data yet: the estimate rests on shaking and imagery")).toBeVisible();

  await lookAt(page, [36.92, 37.58], 8);
  expect((await drawn(page, "stations")).length).toBeGreaterThan(20);
  expect(await drawn(page, "rupture")).not.toEqual([]);
  await lookAt(page, [36.92, 37.58], 12);
  for (const layer of ["cells-cells-imagery", "cells-cells-estimate"])
    expect((await drawn(page, layer)).length).toBeGreaterThan(100);
  await lookAt(page, [36.925, 37.578], 15);
  for (const layer of ["places-imagery", "places-estimate"])
    expect((await drawn(page, layer)).length).toBeGreaterThan(100);

  const building = (await drawn(page, "places-estimate")).find(({ x, y }) => x > 800 && x < 1200 && y > 250 && y < 600);
  await page.mouse.click(building.x, building.y);
  await expect(page.getByRole("table", { name: "Estimated chances" }).getByRole("row")).toHaveCount(6);
  await expect(page.getByRole("table", { name: "The 6 nearest stations" }).getByRole("row")).toHaveCount(7);
  await page.getByRole("button", { name: "Show them all on the map" }).click();
  await mapIsDrawn(page);
  await expect.poll(async () => (await drawn(page, "station-lines")).length).toBeGreaterThanOrEqual(6);
});
