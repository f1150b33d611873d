import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, describe, expect, test } from "vitest";
import { sum } from "@/lib/numerics/vectors";
import { aftermap, scratchFolder } from "../../support/command-line";
import { hasReferenceData, referencePath, turkiyeShockFlags } from "../../support/reference-data";

const scratch = scratchFolder();
afterAll(scratch.remove);

const isUndamaged = ({ properties }) => properties.damage_gra === "No visible damage";

/** Half of the Kahramanmaraş grading, thinned by `keep`, is the survey. The other half is estimated. */
function predictHalf(keep: (feature) => boolean) {
  const grading = JSON.parse(
    readFileSync(referencePath("surveys", "EMSR648_AOI04_GRA_MONIT01_builtUpP_r1_v1.json"), "utf8"),
  );
  const [seen, hidden] = [0, 1].map((half) => grading.features.filter((_, at) => at % 2 === half));
  writeFileSync(scratch.path("survey.geojson"), JSON.stringify({ ...grading, features: seen.filter(keep) }));
  const rows = hidden.map(({ geometry }, at) => [at, ...geometry.coordinates.slice(0, 2)].join());
  writeFileSync(scratch.path("inventory.csv"), ["id,lon,lat", ...rows].join("\n"));
  const inputs = ["--survey", scratch.path("survey.geojson"), "--inventory", scratch.path("inventory.csv")];
  const { status, stderr } = aftermap("predict", ...turkiyeShockFlags(), ...inputs, "--out", scratch.path("out.csv"));
  expect(status, stderr).toBe(0);
  const estimates: Record<string, number>[] = parse(readFileSync(scratch.path("out.csv")), {
    columns: true,
    bom: true,
    cast: true,
  });
  const meanOf = (column: string, among = (_feature) => true) => {
    const chosen = estimates.filter((_, at) => among(hidden[at]));
    return sum(chosen.map((row) => row[column])) / chosen.length;
  };
  return { stderr, meanOf };
}

describe.skipIf(!hasReferenceData)("the Copernicus grading of Kahramanmaraş", () => {
  test("tells destroyed buildings from undamaged ones in its hidden half", () => {
    const { meanOf, stderr } = predictHalf(() => true);
    const isDestroyed = ({ properties }) => properties.damage_gra === "Destroyed";
    expect(meanOf("p_collapsed", isDestroyed)).toBeGreaterThan(3 * meanOf("p_collapsed", isUndamaged));
    expect(stderr).toContain("the only grades are from imagery");
  });

  test("without its undamaged rows, leaves unvisited buildings a substantial chance of no damage", () => {
    const { meanOf, stderr } = predictHalf((feature) => !isUndamaged(feature));
    expect(meanOf("p_none")).toBeGreaterThan(0.2);
    expect(stderr).toContain("The survey lists damaged buildings only");
  });
});
