import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { aftermap, scratchFolder } from "../../support/command-line";
import { hasReferenceData, referencePath } from "../../support/reference-data";
import { referenceRows, VERTICAL_FAULT } from "./shaking-fixtures";

const scratch = scratchFolder();
afterAll(scratch.remove);

function file(name: string, text: string) {
  writeFileSync(scratch.path(name), text);
  return scratch.path(name);
}

function run(...words: string[]) {
  const { status, stderr } = aftermap(...words, "--out", scratch.path("out.csv"));
  expect(status, stderr).toBe(0);
  const rows: Record<string, string>[] = parse(readFileSync(scratch.path("out.csv")), { columns: true, bom: true });
  return { rows, stderr };
}

const sites = file("sites.csv", "id,lon,lat\nnear,0.1,0.1\nfar,2,0.1\n");
const stations = file(
  "stations.csv",
  "code,lon,lat,pga_gal\n0118,0.1,0.12,0.05\n0119,0.3,0.1,180\n0120,-0.1,0.3,350\n",
);
const rupture = file(
  "rupture.json",
  JSON.stringify({
    type: "FeatureCollection",
    metadata: { lon: 0, lat: 0, depth: 10, mag: 7.4 },
    features: [
      { type: "Feature", properties: {}, geometry: { type: "MultiPolygon", coordinates: [VERTICAL_FAULT.rings] } },
    ],
  }),
);
const shock = ["--stations", stations, "--rupture", rupture];

test("features uses every station, warns of doubtful ones, and takes Vs30 from a register", () => {
  const register = file("register.csv", "code,lon,lat,vs30\n118,0.11,0.12,946\n");
  const { rows, stderr } = run("features", ...shock, "--vs30", register, "--inventory", sites);
  expect(Object.keys(rows[0])).toHaveLength(67);
  expect(rows[0]).toMatchObject({ id: "near", station1_pga_ns_gal: "0.05", station1_vs30: "946" });
  expect(stderr).toMatch(/only 3 stations[\s\S]*Station 0118: It reads 0.05 gal/);
});

test("shaking leaves a dead station out unless it is kept", () => {
  const checked = run("shaking", ...shock, "--sites", sites);
  const kept = run("shaking", ...shock, "--sites", sites, "--keep-stations", "118");
  expect(Object.keys(checked.rows[0])).toEqual(["id", "rjb_km", "ln_pga_g", "ln_sigma"]);
  expect(+kept.rows[0].ln_pga_g).toBeLessThan(+checked.rows[0].ln_pga_g - 1);
  expect(kept.stderr).toContain("Station 0118, kept on request");
});

test("each source belongs to the stations before it, and one more is a shock of its own", () => {
  const { rows } = run(
    "shaking",
    "--stations",
    stations,
    ...shock,
    "--epicentre",
    "2,0.1,6",
    "--sites",
    sites,
    "--details",
  );
  expect(rows[0]).toMatchObject({ shock1_rjb_km: "", shock2_rjb_km: "11.119", vs30: "400" });
  expect(+rows[1].shock3_rjb_km).toBe(0);
});

test("a single rupture may come before its stations", () => {
  const reversed = run("shaking", "--rupture", rupture, "--stations", stations, "--sites", sites);
  expect(reversed.rows).toEqual(run("shaking", ...shock, "--sites", sites).rows);
});

test("a projection applies to the files that need it, and leaves those in degrees alone", () => {
  const grid = file("grid.csv", "x,y,vs30\n177162,11068,250\n");
  const projected = file("projected.csv", "id,x,y\nnear,177162,11068\n");
  const { rows } = run("shaking", ...shock, "--vs30", grid, "--sites", projected, "--crs", "EPSG:32631", "--details");
  const inDegrees = run("shaking", ...shock, "--sites", sites, "--default-vs30", "250");
  expect(rows[0].vs30).toBe("250");
  expect(+rows[0].ln_pga_g).toBeCloseTo(+inDegrees.rows[0].ln_pga_g, 1);
});

test("both commands can write a map format", () => {
  for (const words of [
    ["shaking", "--sites"],
    ["features", "--inventory"],
  ]) {
    expect(aftermap(...words, sites, ...shock, "--out", scratch.path("out.geojson")).status).toBe(0);
    expect(JSON.parse(readFileSync(scratch.path("out.geojson"), "utf8")).features[1].geometry.coordinates).toEqual([
      2, 0.1,
    ]);
  }
});

test.each([
  ["Describe the earthquake", []],
  ["Expected longitude,latitude,magnitude", ["--epicentre", "37,37"]],
  ["The magnitude is 37", ["--epicentre", "-7.8,37,37"]],
  ["names 9999, which no station table lists", [...shock, "--keep-stations", "118,9999"]],
  ["after the --stations that it belongs to", ["--rupture", rupture, ...shock, "--stations", stations]],
  ["is not that of any ground", [...shock, "--default-vs30", "4"]],
])("bad input exits with 2: %s", (message, words) => {
  const { status, stderr } = aftermap("shaking", ...words, "--sites", sites, "--out", scratch.path("bad.csv"));
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.skipIf(!hasReferenceData)("exact stations match OpenQuake within 0.03 at all 500 sites", () => {
  const { rows } = run(
    "shaking",
    ...["--stations", referencePath("shaking", "pazarcik-stations.csv")],
    ...["--rupture", referencePath("events", "turkiye-2023", "shocks", "1-pazarcik", "rupture.json")],
    ...["--sites", referencePath("shaking", "openquake-reference.csv"), "--gmm", "akkar-2014", "--exact-stations"],
  );
  const expected = referenceRows("shaking", "openquake-reference.csv");
  expect(rows.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
  for (const column of ["rjb_km", "ln_pga_g", "ln_sigma"]) {
    expect(Math.max(...rows.map((row, at) => Math.abs(+row[column] - +expected[at][column]))), column).toBeLessThan(
      0.03,
    );
  }
});
