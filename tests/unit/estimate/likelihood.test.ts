import { describe, expect, test } from "vitest";
import { GRADES, gradesFrom } from "@/lib/damage/grades";
import { mixtureWeights } from "@/lib/estimate/fusion/blend";
import { checkFragility } from "@/lib/estimate/fusion/check-evidence";
import { likelihoodTable, matchMoments } from "@/lib/estimate/fusion/expectation";
import { findingsOf, likelihood } from "@/lib/estimate/fusion/findings";
import { DEFAULT_FRAGILITY, matchCurve } from "@/lib/estimate/fusion/fragility";
import { gradeMask, gradeScale, gradeShares } from "@/lib/estimate/fusion/grade-scale";
import { GradeTable } from "@/lib/estimate/fusion/grade-table";
import { normalCdf, normalPdf } from "@/lib/numerics/normal";
import { sum } from "@/lib/numerics/vectors";

const curve = DEFAULT_FRAGILITY.unknown;
const asPublished = new Float64Array(4);
const scale = gradeScale(curve, asPublished);
const sharesAt = (demand: number) => gradeShares(scale, demand, new Float64Array(6));

function findings(ranges: number[][], source = "field", listedGrades = [...GRADES]) {
  const [low, high] = [0, 1].map((end) => Int8Array.from(ranges, (range) => range[end]));
  return findingsOf([{ low, high, source, listedGrades } as never], new Int32Array(ranges.length));
}

describe("fragility curves", () => {
  test.each([
    ["Reinforced Concrete", "concrete"],
    ["non-ductile RC frame", "low-ductility concrete"],
    ["CR/LFINF+DUM/H4", "ductile concrete"],
    ["unreinforced masonry", "masonry"],
    ["Reinforced_Masonry", "reinforced masonry"],
    ["mud_mortar_stone", "adobe"],
    ["YIĞMA", "masonry"],
    ["Kerpiç", "adobe"],
    ["church", undefined],
    ["", undefined],
  ])("the type %j takes the curve %j", (type, name) => {
    expect(DEFAULT_FRAGILITY.types[matchCurve(type, DEFAULT_FRAGILITY.types)]?.name).toBe(name);
  });

  test("half the buildings reach each grade at its median", () => {
    curve.mediansG.forEach((median, cut) => {
      expect(sum(sharesAt(Math.log(median)).subarray(cut + 1))).toBeCloseTo(0.5, 12);
    });
  });

  test("medians that do not rise, and a dispersion of zero, are refused by name", () => {
    const edited = (changes) => () =>
      checkFragility({ types: [{ ...curve, name: "mine", ...changes }], unknown: curve });
    expect(edited({})).not.toThrow();
    expect(edited({ mediansG: [0.1, 0.3, 0.3, 0.5, 1] })).toThrow(/"mine".*five that rise/);
    expect(edited({ dispersion: 0 })).toThrow(/"mine".*dispersion of 0/);
  });

  test("an uncertain demand widens the curve, and its slope is the closed form's", () => {
    const table = new GradeTable(scale, gradeMask([...GRADES]));
    const total = Math.hypot(curve.dispersion, 0.65);
    for (const mean of [-2.3, -1.11, 0.2]) {
      const z = (mean - Math.log(curve.mediansG[2])) / total;
      expect(table.chance(mean, 0.65)).toBeCloseTo(normalCdf(z), 2.5);
      expect(table.slope(mean, 0.65)).toBeCloseTo(normalPdf(z) / total, 2);
    }
  });
});

describe("a label's likelihood", () => {
  test("of a range is the sum of its grades', and of a damaged-only list is conditional on damage", () => {
    const shares = sharesAt(-1);
    expect(likelihood(findings([[2, 5]]).kinds[0], shares)).toBeCloseTo(sum(shares.subarray(2)), 2);
    const [listed] = findings([[1, 1]], "field", gradesFrom("slight")).kinds;
    expect(likelihood(listed, shares)).toBeCloseTo(shares[1] / (1 - shares[0]), 2);
  });

  test("adds up to one over imagery's overlapping labels, and rules out no grade", () => {
    const { kinds } = findings(
      [
        [0, 2],
        [0, 2],
        [0, 2],
        [0, 3],
        [2, 4],
        [4, 5],
      ],
      "imagery",
    );
    for (const demand of [-4, -1, 1])
      expect(sum(kinds.map((kind) => likelihood(kind, sharesAt(demand))))).toBeCloseTo(1, 10);
    expect(kinds[0].fits[5]).toBeGreaterThan(0.05);
  });

  test.each([0, 2, 3, 5])("of grade %i gets a stand-in with the finite differences of its log evidence", (grade) => {
    const found = findings([[grade, grade]]);
    const [mean, variance, nudge] = [-0.8, 0.3, 1e-3];
    const lnEvidence = (centre: number) => {
      let total = 0;
      for (let z = -7; z < 7; z += 0.01)
        total += normalPdf(z) * likelihood(found.kinds[0], sharesAt(centre + z * Math.sqrt(variance)));
      return Math.log(total);
    };
    const standIns = { precisions: new Float64Array(1), pulls: new Float64Array(1) };
    const marginals = { means: Float64Array.of(mean), variances: Float64Array.of(variance) };
    matchMoments(standIns, marginals, new Float32Array(1), found, likelihoodTable(found, [curve], asPublished), 1);

    const [[precision], [pull]] = [standIns.precisions, standIns.pulls];
    const [below, at, above] = [-nudge, 0, nudge].map((step) => lnEvidence(mean + step));
    expect((pull - precision * mean) / (1 + precision * variance)).toBeCloseTo((above - below) / (2 * nudge), 1.7);
    expect(precision / (1 + precision * variance)).toBeCloseTo(-(above - 2 * at + below) / nudge ** 2, 1.5);
  });
});

test("the blend finds the mixture that made the labels, and trusts the field model where nothing was judged", () => {
  const first = new Float64Array(10_000).map((_, row) => (row < 3400 ? 0.9 : 0.1));
  expect(mixtureWeights([first, first.map((chance) => 1 - chance)])[0]).toBeCloseTo(0.3, 2);
  expect(mixtureWeights([new Float64Array(0), new Float64Array(0)])).toEqual([1, 0]);
});
