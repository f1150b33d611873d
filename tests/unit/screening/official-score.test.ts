import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Answers, DEFECTS, OPTIONS, ZONES } from "@/lib/screening/answers";
import { damageLevelOf } from "@/lib/screening/damage-levels";
import { officialScore, type Score } from "@/lib/screening/official-score";
import { siteOf } from "@/lib/screening/site";
import { hasReferenceData, referencePath } from "../../support/reference-data";

const all = (answer: "yes" | "no") => Object.fromEntries(DEFECTS.map((name) => [name, answer]));
const SOUND: Answers = { ...all("no"), system: "frame", quality: "good", neighbours: "detached" };
const WORST: Answers = { ...all("yes"), system: "frame_and_wall", quality: "poor", neighbours: "end", slabs: "uneven" };
const rangeOf = (answers: Answers) => {
  const { low, high } = officialScore(answers) as Score;
  return [low, high];
};

describe("the official score", () => {
  // Walls, less every penalty: 100-73, 85-103, 75-138, 65-158 and 55-168 by storey group.
  it.each([
    ["I", [90, 90, 80, 70, 60, 50, 50], [117, 117, 62, 7, -33, -63, -63]],
    ["II", [120, 120, 100, 90, 80, 65, 65], [147, 147, 82, 27, -13, -48, -48]],
    ["III", [160, 160, 140, 130, 110, 90, 90], [187, 187, 122, 67, 17, -23, -23]],
    ["IV", [195, 195, 170, 160, 135, 110, 110], [222, 222, 152, 97, 42, -3, -3]],
  ] as const)("matches cases worked from the tables in zone %s, for 1 to 7 storeys", (zone, sound, worst) => {
    for (let storeys = 1; storeys <= 7; storeys++) {
      expect(rangeOf({ ...SOUND, zone, storeys })).toEqual([sound[storeys - 1], sound[storeys - 1]]);
      expect(rangeOf({ ...WORST, zone, storeys })).toEqual([worst[storeys - 1], worst[storeys - 1]]);
    }
  });

  it("goes from Vs30 and Ss to a score", () => {
    // ZD, Fs 1.32, SDS 0.792, zone II: 80 - 25 - 30 - 5.
    const answers: Answers = {
      ...SOUND,
      storeys: 5,
      vs30: 300,
      ss: 0.6,
      quality: "moderate",
      soft_storey: "yes",
      neighbours: "middle",
      slabs: "uneven",
    };
    expect(siteOf(answers)).toEqual({ soilClass: "ZD", sds: 0.792, zones: ["II"] });
    expect(rangeOf(answers)).toEqual([20, 20]);
  });

  it("gives no score above seven storeys, or to masonry", () => {
    expect(officialScore({ ...SOUND, storeys: 8 })).toBe("too_tall");
    expect(officialScore({ storeys: 2, system: "other" })).toBe("not_concrete");
  });

  it("gives a range for an unknown answer, and names it", () => {
    const score = officialScore({ ...SOUND, zone: "I", storeys: 4, soft_storey: undefined, neighbours: "end" });
    expect(score).toMatchObject({ low: 25, high: 60, unknown: ["soft_storey", "slabs"] });
  });

  it("keeps the true score inside the range, whichever answers are forgotten", () => {
    const { zone: _, ...questions } = {
      ...OPTIONS,
      system: ["frame", "frame_and_wall"],
      soil_class: OPTIONS.soil_class.slice(0, 5),
    };
    const whole = fc.record({
      ...Object.fromEntries(Object.entries(questions).map(([name, options]) => [name, fc.constantFrom(...options)])),
      storeys: fc.integer({ min: 1, max: 7 }),
      ss: fc.double({ min: 0.05, max: 2.5, noNaN: true }),
    });
    fc.assert(
      fc.property(whole, fc.subarray([...Object.keys(questions), "storeys", "ss"]), (answers, forgotten) => {
        const [low, high] = rangeOf(answers);
        const [wideLow, wideHigh] = rangeOf({
          ...answers,
          ...Object.fromEntries(forgotten.map((name) => [name, undefined])),
        });
        return wideLow <= low && high <= wideHigh;
      }),
    );
  });

  it.skipIf(!hasReferenceData)("agrees with every entry of the transcribed tables", () => {
    const load = (name: string) => JSON.parse(readFileSync(referencePath("screening", name), "utf8"));
    const { base, system, penalty } = load("ryteie-2019-rc.json");
    const changes: [Answers, number[]][] = [
      [{ system: "frame_and_wall" }, system.frameAndWall],
      [{ quality: "moderate" }, penalty.apparentQuality],
      [{ soft_storey: "yes" }, penalty.softStorey],
      [{ overhang: "yes" }, penalty.heavyOverhang],
      [{ vertical_irregularity: "yes" }, penalty.verticalIrregularity],
      [{ plan_irregularity: "yes" }, penalty.planIrregularity],
      [{ short_column: "yes" }, penalty.shortColumn],
      [{ slope: "yes" }, penalty.slope],
    ];
    for (const zone of ZONES) {
      for (const [change, points] of changes) {
        const scores = [2, 3, 4, 5, 6].map((storeys) => rangeOf({ ...SOUND, ...change, zone, storeys })[0]);
        expect(scores).toEqual(points.map((each, group) => base[zone][group] + each));
      }
    }
    const { Ss, Fs } = load("tbdy-2018-site-factors.json");
    for (const soil_class of OPTIONS.soil_class.slice(0, 5)) {
      for (const [at, ss] of Ss.entries())
        expect(siteOf({ soil_class, ss }).sds).toBeCloseTo(ss * Fs[soil_class][at], 8);
    }
  });
});

describe("the site", () => {
  it("takes its soil class from Vs30", () => {
    const classes = [179, 180, 360, 361, 760, 761, 1500, 1501].map((vs30) => siteOf({ vs30 }).soilClass);
    expect(classes).toEqual(["ZE", "ZD", "ZD", "ZC", "ZC", "ZB", "ZB", "ZA"]);
  });

  it("holds the site factor constant beyond the table", () => {
    expect(siteOf({ soil_class: "ZE", ss: 0.1 }).sds).toBe(0.24);
    expect(siteOf({ soil_class: "ZE", ss: 2 }).sds).toBe(1.6);
  });

  it("puts rock one zone lower than soil", () => {
    const zonesOn = (soil_class: "ZB" | "ZC") =>
      [1, 0.99, 0.75, 0.74, 0.5, 0.49].flatMap((sds) => siteOf({ soil_class, sds }).zones);
    expect(zonesOn("ZC")).toEqual(["I", "II", "II", "III", "III", "IV"]);
    expect(zonesOn("ZB")).toEqual(["II", "III", "III", "IV", "IV", "IV"]);
  });

  it("leaves open every zone that the answers allow", () => {
    expect(siteOf({ ss: 2 }).zones).toEqual(["I", "II"]);
    expect(siteOf({ vs30: 900 }).zones).toEqual(["II", "III", "IV"]);
    expect(siteOf({ soil_class: "ZF", ss: 1 })).toEqual({ soilClass: "ZF", zones: [...ZONES] });
  });
});

it("changes damage level just above 0.2, 0.4 and 0.5", () => {
  expect([0, 1 / 5, 0.201, 2 / 5, 0.401, 0.5, 0.501, 1].map(damageLevelOf)).toEqual([0, 0, 1, 1, 2, 2, 3, 3]);
});
