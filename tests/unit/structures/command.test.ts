import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { modelToJson } from "@/lib/formats/structures/model-json";
import { readStoreySamples, sampleColumns } from "@/lib/formats/structures/storey-table";
import { writeTable } from "@/lib/formats/write-table";
import { aftermap, scratchFolder } from "../../support/command-line";
import { fileAt, fixture, modelAt } from "./support";

const scratch = scratchFolder();
afterAll(scratch.remove);

function saved(name: string, text: string) {
  writeFileSync(scratch.path(name), text);
  return scratch.path(name);
}

const TABLE = readFileSync(fixture("six-storeys.csv"), "utf8");
const JSON_MODEL = readFileSync(fixture("core.json"), "utf8");

describe("a storey table", () => {
  test("from the roof down, in other units and with decimal commas, is the same model", async () => {
    const { storeys } = await modelAt(fixture("six-storeys.csv"));
    const rows = storeys.map((storey, at) =>
      [
        `Story${at + 1}`,
        1000 * storey.heightM,
        1000 * storey.massT,
        storey.stiffnessKnPerM / 1000,
        storey.yieldShearKn / 1000,
        5,
      ]
        .join(";")
        .replaceAll(".", ","),
    );
    const text = [
      "Tower A",
      "Story;Height (mm);Mass X (kg);Stiffness X (kN/mm);Vy [MN];Hardening %",
      ...rows.reverse(),
    ].join("\r\n");
    const close = storeys.map((storey) =>
      Object.fromEntries(Object.entries(storey).map(([key, value]) => [key, value && expect.closeTo(value, 8)])),
    );
    expect((await modelAt(saved("etabs.csv", text))).storeys).toEqual(close);
  });

  test("survives XLSX and JSON", async () => {
    const [names, ...rows] = TABLE.trim()
      .split("\n")
      .map((line) => line.split(","));
    await writeTable(
      scratch.path("model.xlsx"),
      names.map((name, at) => ({ name, values: rows.map((row) => Number(row[at])) })),
    );
    expect((await modelAt(scratch.path("model.xlsx"))).storeys).toEqual(
      (await modelAt(fixture("six-storeys.csv"))).storeys,
    );
    const model = await modelAt(fixture("everything.json"));
    expect(await modelAt(saved("again.json", modelToJson(model)))).toEqual(model);
  });

  test.each([
    ["a.csv", TABLE.replace(",310,", ",0,"), /a.csv: Storey 2: the mass is 0, but must be above zero/],
    ["a.csv", TABLE.replace(",310,", ",,"), /line 3: there is no value for mass_t/],
    ["a.csv", TABLE.replace("268000", "-268000"), /Storey 2: the stiffness is -268000/],
    ["a.csv", TABLE.replace("268000", "stiff"), /"stiff" under stiffness_kn_per_m is not a number/],
    ["a.csv", TABLE.replace("mass_t", "weight"), /No column was found for mass_t/],
    ["a.csv", TABLE.replace("mass_t", "mass (lb)"), /unit of "mass \(lb\)" is not known/],
    ["a.csv", TABLE.replace("\n3,", "\n7,"), /Storey 3 is missing/],
    ["a.csv", TABLE.replace("\n3,", "\n2,"), /storey 2 is listed twice/],
    ["a.csv", TABLE.replace("0.05", "5"), /3% is 0.03/],
    ["a.csv", `${TABLE}Total,20.2,1770,1,1,0`, /line 8: this row sums up the others/],
    ["a.json", JSON_MODEL.replace('"mass_t": 310, ', ""), /Storey 2, mass_t: It is missing/],
    ["a.json", JSON_MODEL.replace('"name"', '"pdelta": true, "name"'), /pdelta/],
    ["a.json", JSON_MODEL.replace(/"core_ei_kn_m2": [\d.]+, /, ""), /Storey 1 has no core rigidity/],
    ["a.json", JSON_MODEL.slice(0, 200), /not valid JSON/],
  ])("that is impossible or unclear is refused (%#)", async (name, text, message) => {
    await expect(modelAt(saved(name, text))).rejects.toThrow(message);
  });
});

test("a table of storeys for the classifier reads the publication's headings, and its own", async () => {
  const samples = await readStoreySamples(
    fileAt(saved("s.csv", "M (t),K (kN/m),C (kN),A (Gal),E (J),X (m),D0\n4622,974000,1330000,220,4803,0.5,0.594\n")),
  );
  expect(samples).toMatchObject([{ massT: 4622, pgaGal: 220, energyKj: 4.803, displacementM: 0.5, state: 2 }]);
  await writeTable(scratch.path("own.csv"), sampleColumns(samples));
  expect(await readStoreySamples(fileAt(scratch.path("own.csv")))).toEqual(samples);
});

describe("the command", () => {
  const json = (...words: string[]) => {
    const { status, stdout, stderr } = aftermap("structure", ...words, "--json");
    expect(status, stderr).toBe(0);
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };

  test("respond prints a line for each scale", () => {
    const expected = JSON.parse(readFileSync(fixture("opensees-results.jsonl"), "utf8").split("\n")[0]);
    const lines = json(
      "respond",
      fixture("six-storeys.csv"),
      fixture("sweep.txt"),
      "--p-delta",
      "--damping",
      "0.04",
      "--scale",
      "0.1",
      "2.5",
    );
    expect(lines).toMatchObject([
      { scale: 0.1, status: "completed", weak_storeys: [], seconds: expect.any(Number) },
      {
        periods_s: expected.periodsS.map((period) => expect.closeTo(period, 4)),
        peak_drift_ratio: expected.peakDriftRatio.map((drift) => expect.closeTo(drift, 5)),
        weak_storeys: [2],
      },
    ]);
  });

  test("bad input ends with status 2 and one line", () => {
    const { status, stderr } = aftermap(
      "structure",
      "respond",
      fixture("core.json"),
      saved("bare.txt", "0.1\n0.2\n".repeat(9)),
    );
    expect([status, stderr]).toEqual([
      2,
      "bare.txt: The record has no time step. Add a column of times, or give the step.\n",
    ]);
  });

  test("ida's runs give the same curves when read back as another solver's", () => {
    const [runs, curves, prior] = ["runs.xlsx", "curves.csv", "prior.json"].map((name) => scratch.path(name));
    const [own] = json("ida", fixture("everything.json"), "--simulated", "8", "--no-surrogate", "--runs-out", runs);
    const [again] = json(
      "ida",
      "--runs",
      runs,
      "--no-surrogate",
      "--out",
      curves,
      "--prior-out",
      prior,
      "--building-type",
      "tower",
    );
    expect(again.curves).toEqual(own.curves);
    expect(again.simulated).toBe(true);
    expect(readFileSync(curves, "utf8")).toMatch(
      /limit_state,storey_drift_ratio,median_g,dispersion,pga_g,probability,low_90,high_90,simulated\r?\nSlight,0.005,/,
    );
    expect(JSON.parse(readFileSync(prior, "utf8")).types.at(-1).mediansG[0]).toBeCloseTo(own.curves[0].fit.median, 3);
  });

  test("a model from the short form is calibrated, and then has the period", () => {
    const start = saved(
      "start.json",
      aftermap("structure", "model", "--storeys", "8", "--floor-mass", "400", "--period", "2", "--strength", "0.1")
        .stdout,
    );
    json("calibrate", start, "--periods", "0.9", "--out", scratch.path("fitted.json"));
    expect(json("describe", scratch.path("fitted.json"))[0].modes[0].periodS).toBeCloseTo(0.9, 2);
  });

  test("storeys grades members' strains", () => {
    expect(json("storeys", "--strains", fixture("strains.csv"))[0][0]).toMatchObject({
      storey: 1,
      d0: 0.594,
      state: "Moderate",
    });
  });
});
