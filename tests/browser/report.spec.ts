import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { simulatedFiles } from "../support/simulated";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { drawn, mapIsDrawn } from "./map";

const BUILDINGS = 2000;
let eventId: string;

test.beforeAll(async ({ server, scratch }) => {
  eventId = await server.api.loadSimulated(await simulatedFiles(scratch("report"), BUILDINGS), "Report test");
});

async function expectTwoPagesAtMost(page: Page) {
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  const a4Pages = pdf.match(/\/MediaBox \[0 0 59[45][\d.]* 84[12][\d.]*\]/g) ?? [];
  expect([1, 2]).toContain(a4Pages.length);
}

test("a manager goes from the overview to the report, and takes an export", async ({ pageAs }) => {
  const page = await pageAs("viewer");
  await page.goto(`/events/${eventId}`);
  const headline = await page.locator(".headline").innerText();
  const worstArea = await page.locator(".worst-areas button").first().innerText();
  await page.getByRole("button", { name: "Share" }).click();

  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Buildings: CSV" }).click();
  const download = await started;
  expect(download.suggestedFilename()).toMatch(/^Report-test_buildings_.*\.csv$/);
  const rows: { source: string }[] = parse(readFileSync(await download.path()), { columns: true });
  expect(rows).toHaveLength(BUILDINGS);
  expect(new Set(rows.map(({ source }) => source))).toEqual(new Set(["field", "estimate"]));
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the report" }).click();
  const report = page.getByRole("article");
  await expect(report.locator(".headline")).toHaveText(headline, { useInnerText: true });
  await expect(report.getByRole("rowheader").first()).toContainText(worstArea);
  for (const name of ["Report test", "Worst-hit areas", "How sure is this?", "Method and data"])
    await expect(report.getByRole("heading", { name })).toBeVisible();
  await mapIsDrawn(page);
  expect(await drawn(page, "rupture")).not.toEqual([]);
  await expect(report.getByRole("region", { name: "Map key" })).toContainText("Counted: inspected + estimated");
  await expectAccessible(page);
  await expectTwoPagesAtMost(page);
});

test("the report fits a phone in Turkish, and still prints on two pages", async ({ pageAs }) => {
  const page = await pageAs("viewer", { locale: "tr-TR", viewport: { width: 390, height: 844 } });
  await page.goto(`/events/${eventId}/report`);
  await expect(page.getByRole("heading", { name: "En çok etkilenen bölgeler" })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectTwoPagesAtMost(page);
});

test("an earlier estimate's report says so, and no other map stands in for a missing one", async ({ page, server }) => {
  const earlier = (await server.api.event(eventId)).map.id;
  await server.api.done(await server.api.call("POST", `/api/events/${eventId}/estimates`, { model: "majority" }));
  await page.goto(`/events/${eventId}?tab=share&map=${earlier}`);
  await expect(page.getByRole("link", { name: "Districts: KMZ" })).toHaveAttribute("href", new RegExp(earlier));
  await page.getByRole("link", { name: "Open the report" }).click();
  await expect(page.getByRole("article")).toContainText(/This is an earlier estimate.*Fusion of shaking and surveys/);

  await page.goto(`/events/${eventId}/report?map=gone`);
  await expect(page.getByText("This event has no such estimate")).toBeVisible();
  await page.goto(`/events/${await server.api.createEvent()}/report`);
  await expect(page.getByText("There is nothing to report yet")).toBeVisible();
});
