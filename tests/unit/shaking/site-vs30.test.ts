import { expect, test } from "vitest";
import { knownSiteVs30, withStationVs30 } from "@/lib/shaking/site-vs30";
import { sitesAt, station } from "./shaking-fixtures";

const grid = {
  ...sitesAt([
    [0, 0],
    [0.1, 0],
  ]),
  vs30: Float32Array.of(250, 600),
  codes: null,
};
const register = {
  ...sitesAt([
    [0.02, 0],
    [5, 5],
  ]),
  vs30: Float32Array.of(946, 333),
  codes: ["118", "120"],
};

test("a site takes its own Vs30, then a register beside it, then a grid within reach", () => {
  const sites = sitesAt(
    [
      [0, 0],
      [0.021, 0],
      [0.07, 0],
      [0, 0],
      [0, 0],
      [1, 0],
    ],
    { vs30: ["180", "", "", "-999", "soft", ""] },
  );
  expect([...knownSiteVs30(sites, [grid, register])]).toEqual([180, 946, 600, 250, 250, 0]);
});

test.each(["0118", "118", "TK.0118"])("station %s is the register's 118", (code) => {
  expect(withStationVs30([station(code, 0, 0, 1)], [grid, register])[0].vs30).toBe(946);
});

test("a measured Vs30 stays, a namesake far away lends nothing, and an unknown one stays unknown", () => {
  const stations = [
    station("118", 0, 0, 1, { vs30: 500 }),
    station("120", 0.1, 0, 1),
    station("X", 9, 9, 1, { vs30: 0 }),
  ];
  expect(withStationVs30(stations, [grid, register]).map(({ vs30 }) => vs30)).toEqual([500, 600, null]);
});
