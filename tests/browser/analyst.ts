import { basename } from "node:path";
import { expect, type Page } from "@playwright/test";

export async function createEvent(page: Page, name: string) {
  await page.goto("/events");
  await page.getByLabel("Name").fill(name);
  await page.getByRole("button", { name: "Create event" }).click();
  await expect(page.getByRole("heading", { level: 1, name })).toBeVisible();
  return new URL(page.url()).pathname.split("/")[2];
}

export function openTab(page: Page, name: string) {
  return page.getByRole("navigation", { name: "Panels" }).getByRole("button", { name }).click();
}

/** Drops a file, and gives its card once the preview is there. */
export async function preview(page: Page, path: string) {
  await page.getByLabel("Drop files here").setInputFiles(path);
  const card = page.getByRole("article", { name: basename(path) });
  await expect(card.getByRole("button", { name: "Import" })).toBeEnabled();
  return card;
}

export async function confirmImport(card: Awaited<ReturnType<typeof preview>>) {
  await card.getByRole("button", { name: "Import" }).click();
  await expect(card.getByRole("button", { name: "Withdraw" })).toBeVisible();
}

/** A column of the legend, worst grade first and the total last. */
export function legend(page: Page, mark: string) {
  return page.getByRole("table", { name: "Buildings by grade" }).locator(`td[data-mark=${mark}]`);
}
