import { writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { validateStyleMin } from "@maplibre/maplibre-gl-style-spec";
import { afterAll, expect, test, vi } from "vitest";
import { builtInBasemap } from "@/components/map/built-in-basemap";
import { streetBasemap } from "@/components/map/street-basemap";
import { basemapService } from "@/lib/server/basemap/basemap-service";
import type { StreetTiles } from "@/lib/server/basemap/tile-archive";
import { log } from "@/lib/server/log";
import { scratchFolder } from "../../support/command-line";
import { startStyleService, streetTile, writeStreetArchive } from "../../support/street-map";

const scratch = scratchFolder();
const mock = await startStyleService();
afterAll(scratch.remove);
afterAll(mock.stop);
vi.stubGlobal("location", { origin: "http://localhost" });

test("there is no street basemap unless one is set up", async () => {
  const service = basemapService(undefined);
  expect([await service.describe(), service.origins()]).toEqual([null, []]);
  await expect(service.tile({ z: 0, x: 0, y: 0 })).rejects.toMatchObject({ status: 404 });
});

test.each(["protomaps", "openmaptiles"] as const)("a %s file gives its tiles and a valid style", async (schema) => {
  const path = scratch.path(`${schema}.pmtiles`);
  writeStreetArchive(path, schema);
  const service = basemapService(path);
  const tiles = (await service.describe()) as StreetTiles;
  expect(tiles).toMatchObject({ schema, maxZoom: 12, bounds: [30, 33, 45, 42], attribution: "Invented" });
  expect(JSON.stringify(tiles)).not.toContain(path);
  expect(service.origins()).toEqual([]);
  expect(validateStyleMin(streetBasemap(builtInBasemap(), tiles))).toEqual([]);

  expect(gunzipSync(await service.tile({ z: 12, x: 2468, y: 1586 }))).toEqual(streetTile(schema));
  expect(gunzipSync(await service.tile({ z: 13, x: 0, y: 0 }))).toHaveLength(0);
  expect(gunzipSync(await service.tile({ z: 1, x: 2, y: 0 }))).toHaveLength(0);
});

test("a remote style's addresses are made whole, and only its own servers are allowed", async () => {
  const service = basemapService(`${mock.origin}/style.json`);
  expect(await service.describe()).toMatchObject({
    sources: { places: { tiles: [`${mock.tileOrigin}/{z}/{x}/{y}.pbf`], maxzoom: 12 } },
  });
  expect(service.origins()).toEqual([mock.origin, mock.tileOrigin]);
});

test("a setting that cannot be used leaves the built-in basemap, and the log says why", async () => {
  writeFileSync(scratch.path("text.pmtiles"), "Not found");
  const warn = vi.spyOn(log, "warn").mockImplementation(() => {});
  for (const [setting, reason] of [
    [scratch.path("missing.pmtiles"), "no such file"],
    [scratch.path("text.pmtiles"), "PMTiles"],
    [`${mock.origin}/missing.json?key=secret`, "answered 404"],
    [`${mock.origin}/broken.json`, "not a valid MapLibre style"],
  ]) {
    const service = basemapService(setting);
    expect([await service.describe(), service.origins()]).toEqual([null, []]);
    expect(JSON.stringify(warn.mock.lastCall)).toContain(reason);
  }
  expect(JSON.stringify(warn.mock.calls)).not.toContain("secret");
});
