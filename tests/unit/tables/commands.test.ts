import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { writeTable } from "@/lib/formats/write-table";
import { csvOf, rowsOf, villageRows } from "../../support/building-tables";
import { aftermap, scratchFolder } from "../../support/command-line";

const { path, remove } = scratchFolder();
afterAll(remove);
const unseen = villageRows(200, 2);
const predict = (model: string, file: string) =>
  aftermap("table", "predict", path(model), path(file), "--out", path("out.csv"));

describe("aftermap table", () => {
  beforeAll(() => {
    writeFileSync(path("train.csv.gz"), gzipSync(csvOf(villageRows(800))));
    writeFileSync(path("new.csv"), csvOf(unseen));
    expect(aftermap("table", "train", path("train.csv.gz"), "--target", "damage", "--out", path("model")).status).toBe(
      0,
    );
  });

  it("writes the id column, the prediction and a probability for each class, from CSV or Excel alike", async () => {
    expect(predict("model", "new.csv").status).toBe(0);
    const text = readFileSync(path("out.csv"), "utf8");
    const rows = rowsOf(text);
    expect(Object.keys(rows[0])).toEqual(["building_id", "predicted", "p_slight", "p_moderate", "p_collapsed"]);
    expect(rows.map(({ building_id }) => building_id)).toEqual(unseen.map(({ building_id }) => building_id));
    expect(rows.filter(({ predicted }, at) => predicted === unseen[at].damage).length).toBeGreaterThan(130);

    await writeTable(
      path("new.xlsx"),
      Object.keys(unseen[0]).map((name) => ({ name, values: unseen.map((row) => row[name]) as string[] })),
    );
    expect(predict("model", "new.xlsx").status).toBe(0);
    expect(readFileSync(path("out.csv"), "utf8")).toBe(text);
  });

  it("compares models with the commonest class", () => {
    const { stdout } = aftermap(
      "table",
      "compare",
      path("train.csv.gz"),
      "--target",
      "damage",
      "--models",
      "logistic",
      "--json",
    );
    const [baseline, logistic] = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([baseline.model, logistic.model]).toEqual(["majority", "logistic"]);
    expect(logistic.accuracy).toBeGreaterThan(baseline.accuracy + 0.2);
  });

  it("refuses a model that is damaged, or is no model", () => {
    const bytes = readFileSync(path("model"));
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(path("damaged"), bytes);
    for (const model of ["damaged", "new.csv"]) {
      expect(predict(model, "new.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("is not a model") });
    }
  });
});
