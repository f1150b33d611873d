import { defineConfig } from "@playwright/test";
import { CHROMIUM, LAUNCH_OPTIONS } from "./tests/support/chromium";

if (!CHROMIUM && process.env.CI) throw new Error("CI needs a Chromium: put one on PATH, or set CHROMIUM.");

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: LAUNCH_OPTIONS,
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    timezoneId: "UTC",
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    actionTimeout: 30_000,
  },
});
