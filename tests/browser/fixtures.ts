import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import type { Role } from "@/lib/server/accounts/roles";
import type { Api } from "../support/api";
import { CHROMIUM } from "../support/chromium";
import { startCluster } from "../support/cluster";
import { scratchFolder } from "../support/command-line";
import { POSTGRES_URL, startServer, type TestServer } from "../support/server";

interface Shared {
  server: TestServer;
  scratch: (...parts: string[]) => string;
}

interface PerTest {
  needsChromium: undefined;
  /** A page in a browser of its own. */
  pageAs(who: Role | "signed-out" | Api, options?: BrowserContextOptions): Promise<Page>;
}

/** Gives the browser this client's session. A test that starts a server of its own needs this. */
export function signInContext(context: BrowserContext, { url, headers }: Api) {
  const cookies = headers.Cookie?.split("; ").map((cookie) => cookie.split("=")) ?? [];
  return context.addCookies(cookies.map(([name, value]) => ({ name, value, url })));
}

function watch(page: Page, server: TestServer, faults: string[]) {
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(server.url))
      faults.push(`It reached for ${request.url()}`);
  });
}

/**
 * One server for the whole run: each test makes its own event. `page` is signed in as an admin.
 * A page that throws, breaks the content security policy or reaches outside fails its test.
 */
export const test = base.extend<PerTest, Shared>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await (POSTGRES_URL ? startCluster() : startServer());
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
  context: async ({ context, server }, use) => {
    await signInContext(context, server.api);
    await use(context);
  },
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    watch(page, server, faults);
    await use(page);
    expect(faults).toEqual([]);
  },
  pageAs: async ({ browser, server }, use) => {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (who, options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      await signInContext(context, typeof who === "string" ? await server.apiAs(who) : who);
      const page = await context.newPage();
      watch(page, server, faults);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export { expect };
