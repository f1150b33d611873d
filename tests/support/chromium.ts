import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));

/** From `CHROMIUM`, from PATH, or Playwright's own. */
export const CHROMIUM = [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find(
  (path) => path && existsSync(path),
);

export const LAUNCH_OPTIONS = {
  executablePath: CHROMIUM,
  // WebGL in software, since test machines have no GPU.
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};
