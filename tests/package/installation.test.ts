import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../support/command-line";
import { startServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";

const scratch = scratchFolder();
const folder = scratch.path("empty");
const bin = scratch.path("empty", "node_modules", ".bin", "aftermap");

beforeAll(() => {
  mkdirSync(folder);
  const tarball = execSync(`npm pack --silent --pack-destination "${scratch.path()}"`, { encoding: "utf8" }).trim();
  execSync(`npm install --prefix . --prefer-offline --no-audit --no-fund "${scratch.path(tarball)}"`, { cwd: folder });
}, 600_000);
afterAll(scratch.remove);

it("serves the demonstration, its pages and its basemap from the packed tarball", async () => {
  const server = await startServer({ bin, demo: true });
  onTestFinished(() => server.stop());
  const [{ id }] = await server.api.get("/api/events");
  expect((await server.api.settled(id)).map?.summary.estimate?.model).toBe("fusion");
  const page = await (await server.api.fetch("GET", `/events/${id}`)).text();
  const script = /src="(\/_next\/static\/[^"]+)"/.exec(page)?.[1];
  for (const path of [
    script,
    "/map/worker.mjs",
    "/map/tiles/5-19-12.pbf",
    "/api/openapi.json",
    `${await server.api.mapPath(id)}/tiles/5/19/12`,
  ]) {
    expect((await server.api.fetch("GET", String(path))).status, path).toBe(200);
  }
});

it("predicts with the network, whose WebAssembly must be found there too", async () => {
  const { shocks, survey, inventory } = await simulatedFiles(scratch.path("event"), 1000);
  const inputs = [
    "--stations",
    shocks[0].stations.path,
    "--rupture",
    shocks[0].rupture.path,
    "--survey",
    survey.path,
    "--inventory",
    inventory.path,
  ];
  execFileSync(bin, ["predict", ...inputs, "--model", "network", "--out", "out.csv"], { cwd: folder, stdio: "ignore" });
  expect(readFileSync(scratch.path("empty", "out.csv"), "utf8").trim().split("\n")).toHaveLength(1001);
});
