import { describe, expect, test } from "vitest";
import { shakingAt } from "@/lib/shaking/shaking";
import type { Station } from "@/lib/shaking/shock";
import { checkStations } from "@/lib/shaking/station-checks";
import { hasReferenceData } from "../../support/reference-data";
import { networkAround, ORIGIN, referenceShock, sitesAt, station, VERTICAL_FAULT } from "./shaking-fixtures";

const sound = networkAround(VERTICAL_FAULT, 60);
const codesOf = (flags: { code: string }[]) => flags.map(({ code }) => code);

describe.each([
  ["a rupture", VERTICAL_FAULT],
  ["an epicentre", { origin: ORIGIN, rings: [] }],
  ["no source", null],
])("with %s", (_, rupture) => {
  const flagsWith = (...added: Station[]) => checkStations({ stations: [...sound, ...added], rupture });

  test("sound networks of any size have no flag", () => {
    for (const count of [0, 1, 2, 3, 5, 12, 200]) {
      expect(checkStations({ stations: networkAround(VERTICAL_FAULT, count, count), rupture })).toEqual([]);
    }
  });

  test("a town of dead stations cannot vouch for itself", () => {
    const dead = [0, 1, 2, 3, 4, 5].map((at) => station(`D${at}`, 0.1 + at / 500, 0.2, 0.05 + at / 100));
    expect(flagsWith(...dead)).toMatchObject(dead.map(({ code }) => ({ code, kind: "dead" })));
  });

  test("a short record is dropped only if it also reads low", () => {
    const flags = flagsWith(
      station("low", 0.02, 0.1, 25, { durationS: 30 }),
      station("high", 0.02, -0.2, 700, { durationS: 30 }),
    );
    expect(flags).toMatchObject([{ code: "low", kind: "cut-short", index: 60 }]);
    expect(flags[0].reason).toMatch(/stops after 30 s, while most last 100 s, and it reads 25 gal where about \d+ gal/);
  });

  test("a high reading is dropped alone, and kept once a neighbour confirms it", () => {
    const high = station("high", 1.1, 0, 3000);
    const quiet = [station("quiet", 1.11, 0, 45), station("quiet too", 1.1, 0.01, 50)];
    expect(flagsWith(high, ...quiet)).toMatchObject([{ code: "high", kind: "implausible" }]);
    // The quiet pair is as the source predicts. With no source, it is the pair that looks wrong.
    const flags = flagsWith(high, ...quiet, station("witness", 1.1, 0.05, 1500));
    expect(codesOf(flags)).toEqual(rupture ? [] : codesOf(quiet));
  });

  test("a silent record, a failed channel and an impossible reading each name their fault", () => {
    const flags = flagsWith(
      station("zero", 0.5, 0, 0),
      station("channel", 0.5, 0.1, 90, { pgaNsGal: 400, pgaEwGal: 20 }),
      station("unit", 0, 0, 45_000),
    );
    expect(flags.map(({ reason }) => reason)).toEqual(
      ["no motion", "One horizontal", "unit"].map((words) => expect.stringContaining(words)),
    );
  });
});

test("the only station near an unknown source is kept, however high", () => {
  const far = [0, 1, 2, 3, 4, 5].map((at) => station(`F${at}`, Math.cos(at), Math.sin(at), 8 + at));
  expect(checkStations({ stations: [...far, station("near", 0, 0, 900)], rupture: null })).toEqual([]);
});

test("an earthquake that is three times weaker everywhere flags nothing", () => {
  const stations = sound.map((one) => ({ ...one, pgaGal: one.pgaGal / 3 }));
  expect(checkStations({ stations, rupture: VERTICAL_FAULT })).toEqual([]);
});

test("a table in g that was read as gal is left out, with a note on its unit", () => {
  const stations = sound.map((one) => ({ ...one, pgaGal: one.pgaGal / 981 }));
  const { shocks, notes } = shakingAt(sitesAt([[0, 0]]), [{ stations, rupture: VERTICAL_FAULT }]);
  expect(shocks[0].flagged).toHaveLength(60);
  expect(notes).toContainEqual(expect.stringContaining("Check their unit"));
});

test("a restored station keeps its flag and counts again", () => {
  const shock = { stations: [...sound, station("0118", 0.1, 0, 0.1)], rupture: VERTICAL_FAULT };
  const [without, restored] = [[], ["118"]].map((restoredStations) =>
    shakingAt(sitesAt([[0.1, 0]]), [{ ...shock, restoredStations }]),
  );
  expect(restored.shocks[0].flagged).toMatchObject([{ code: "0118", restored: true }]);
  expect(restored.lnPgaG[0]).toBeLessThan(without.lnPgaG[0] - 1);
});

describe.skipIf(!hasReferenceData)("the real tables", () => {
  const dead = ["3113", "3114", "3119", "3120", "3121", "4619"];
  const cut = ["0208", "0210", "0214", "0216", "0217", "2710", "2713", "4631"];

  test("Pazarcık's 14 bad records are flagged among at most 20, with the rupture or without", async () => {
    const shock = await referenceShock("1-pazarcik");
    for (const rupture of [shock.rupture, null]) {
      const codes = codesOf(checkStations({ ...shock, rupture }));
      expect(codes).toEqual(expect.arrayContaining([...dead, ...cut]));
      expect(codes.length).toBeLessThanOrEqual(20);
    }
  });

  test("Elbistan's dead and cut records are flagged", async () => {
    const codes = codesOf(checkStations(await referenceShock("2-elbistan")));
    expect(codes).toEqual(expect.arrayContaining(["4628", "4631", "4408"]));
    expect(codes.length).toBeLessThan(8);
  });

  test("with the epicentre alone, Antakya's stations are kept and its shaking stays high", async () => {
    const { stations, rupture } = await referenceShock("1-pazarcik");
    const { lnPgaG, shocks } = shakingAt(sitesAt([[36.16, 36.2]]), [{ stations, rupture: { ...rupture, rings: [] } }]);
    const codes = codesOf(shocks[0].flagged);
    expect(codes).toEqual(expect.arrayContaining(dead));
    expect(codes.filter((code) => ["3123", "3125", "3126", "3129"].includes(code))).toEqual([]);
    expect(Math.exp(lnPgaG[0])).toBeGreaterThan(0.5);
  });
});
