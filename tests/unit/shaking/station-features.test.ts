import { expect, test } from "vitest";
import type { Shock } from "@/lib/shaking/shock";
import { KM_PER_DEGREE } from "@/lib/shaking/sphere";
import { stationFeatureNotes, stationFeatures } from "@/lib/shaking/station-features";
import { sitesAt, station, VERTICAL_FAULT } from "./shaking-fixtures";

const featuresAt = (lon: number, shock: Shock) =>
  Object.fromEntries(stationFeatures(sitesAt([[lon, 0]]), shock).features.map(({ name, values }) => [name, values[0]]));

const listed = { pgaNsGal: 1, pgaEwGal: 2, pgaUdGal: 3, rjbKm: 4, rrupKm: 5, repiKm: 6, rhypKm: 7 };
const stations = [200, 360, null, 760, 1500, 300, 900].map((vs30, at) =>
  station(`S${at}`, at, 0, 50, { ...listed, vs30 }),
);

test("each of the six nearest stations gives eleven values, in the publication's order", () => {
  const shock = { stations, rupture: VERTICAL_FAULT };
  const values = Object.values(featuresAt(5.75, shock));
  expect(values).toHaveLength(66);
  expect(values.slice(0, 11)).toEqual([expect.closeTo(0.25 * KM_PER_DEGREE, 4), 6, 1, 2, 3, 4, 5, 6, 7, 900, 3]);
  expect(values.filter((_, at) => at % 11 === 1)).toEqual([6, 5, 4, 3, 2, 1]);
  expect(stationFeatureNotes(shock)).toEqual([]);
});

test("a missing Vs30 is the median of the others, and a soil class begins at its bound", () => {
  const features = featuresAt(0, { stations, rupture: null });
  expect(features.station3_vs30).toBe(560);
  expect([1, 2, 3, 4, 5, 6].map((rank) => features[`station${rank}_soil_class`])).toEqual([1, 2, 2, 3, 4, 1]);
});

test("a table of one PGA takes its distances from the rupture", () => {
  expect(featuresAt(0, { stations: [station("A", 0, 1, 80)], rupture: VERTICAL_FAULT })).toMatchObject({
    station1_pga_ns_gal: 80,
    station1_pga_ew_gal: 80,
    station1_pga_ud_gal: 80,
    station1_rjb_km: expect.closeTo(KM_PER_DEGREE / 2, 3),
    station1_repi_km: expect.closeTo(KM_PER_DEGREE, 3),
  });
});

test("with fewer than six stations and no rupture, the table has no gap and the notes say why", () => {
  const shock = { stations: [station("A", 2, 0, 80), station("B", 1, 0, 20)], rupture: null };
  const values = Object.values(featuresAt(0, shock));
  expect(values.every(Number.isFinite)).toBe(true);
  expect(values.filter((_, at) => at % 11 === 1)).toEqual([1, 0, 0, 0, 0, 0]);
  expect(stationFeatureNotes(shock)).toEqual([
    expect.stringContaining("only 2 stations"),
    expect.stringContaining("no rupture"),
  ]);
});

test("a shock with no stations is refused", () => {
  expect(() => featuresAt(0, { stations: [], rupture: VERTICAL_FAULT })).toThrow("need a station table");
});
