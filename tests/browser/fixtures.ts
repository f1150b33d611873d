import { test as base, expect } from "@playwright/test";
import { CHROMIUM } from "../support/chromium";
import { scratchFolder } from "../support/command-line";
import { startServer, type TestServer } from "../support/server";

interface Shared {
  server: TestServer;
  scratch: (...parts: string[]) => string;
}

/** One server for the whole run: each test makes its own event. A page that throws, or reaches outside, fails its test. */
export const test = base.extend<{ needsChromium: undefined }, Shared>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  scratch: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const { path, remove } = scratchFolder();
      await use(path);
      remove();
    },
    { scope: "worker" },
  ],
  needsChromium: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use, testInfo) => {
      testInfo.skip(!CHROMIUM, "No Chromium was found. Put one on PATH, or set CHROMIUM.");
      await use(undefined);
    },
    { auto: true },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(server.url))
        faults.push(`It reached for ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
