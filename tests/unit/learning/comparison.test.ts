import { afterAll, expect, test } from "vitest";
import { compareLearners } from "@/lib/learning/comparison/compare-learners";
import { planTests } from "@/lib/learning/comparison/test-plan";
import { areasOf } from "@/lib/learning/evaluation/splits";
import { seededRandom } from "@/lib/numerics/random";
import { aftermap, scratchFolder } from "../../support/command-line";
import { simulatedFiles } from "../../support/simulated";
import { classes, run, tableOf } from "./tables";

// Sixty villages, each all of one class that was drawn by lot: there is everything to memorise and nothing to learn.
const random = seededRandom(3);
const villageClasses = Array.from({ length: 60 }, () => Number(random() < 0.5));
const villages = Array.from({ length: 600 }, (_, row) => row % 60);
const positions = {
  lon: Float64Array.from(villages, (village) => 30 + village * 0.2),
  lat: new Float64Array(600).fill(37),
};
const data = {
  table: tableOf([villages]),
  target: classes(
    villages.map((village) => villageClasses[village]),
    2,
  ),
};

async function compare(models, more = {}, places = positions) {
  const reports = [];
  const settings = { models, voting: "soft", crossValidate: true, ...more };
  for await (const soFar of compareLearners({ data, positions: places, classNames: ["a", "b"] }, settings, run))
    reports.push(soFar);
  return reports;
}

test("a random split flatters a model that memorises places, and unseen areas do not", async () => {
  const reports = await compare(["decision-tree"]);
  expect(reports.map(({ waiting }) => waiting)).toEqual([["majority", "decision-tree"], ["decision-tree"], []]);
  const tree = reports[2].entries[1];
  expect(tree).toMatchObject({
    random: { accuracy: 1 },
    crossValidation: { mean: 1 },
    importance: [1],
    areas: { macro: { support: 600 } },
  });
  expect(tree.areas.accuracy).toBeLessThan(0.7);
  expect(tree.learningCurve.map(({ rows }) => rows)).toEqual([30, 60, 120, 240, 480]);
});

test("nothing is chosen or cross-validated on a test's own rows", () => {
  const areas = areasOf(positions, 5);
  const plan = planTests(data.target, areas, true, 1);
  const shared = (some, others) => some.filter((item) => others.includes(item)).length;
  const inner = [plan.random, ...plan.areas].map(({ test, choosing }) => [test, choosing]);
  for (const [hidden, { train, test }] of [...inner, ...plan.folds.map((fold) => [plan.random.test, fold])]) {
    expect([shared(hidden, train), shared(hidden, test), shared(train, test)]).toEqual([0, 0, 0]);
    expect(test.length).toBeGreaterThan(50);
  }
  const squaresOf = (rows) => rows.map((row) => areas.squares[row]);
  for (const { train, test } of plan.areas) expect(shared(squaresOf(train), squaresOf(test))).toBe(0);
});

test("the ensemble is the best three, with their tuned settings", async () => {
  const [{ entries }] = (
    await compare(["lda", "knn", "decision-tree", "extra-trees", "voting"], { crossValidate: false, tuning: "grid" })
  ).slice(-1);
  const vote = entries.at(-1);
  expect(vote.random.members.toSorted()).toEqual(["decision-tree", "extra-trees", "knn"]);
  for (const { learner, settings } of vote.recipe.settings.candidates) {
    expect(settings).toEqual(entries.find(({ model }) => model === learner).recipe.settings);
  }
  await expect(compare(["knn", "voting"])).rejects.toThrow("two other learners");
});

test("rows at one point get only the random split", async () => {
  const { areas, entries, notes } = (await compare(["lda"], {}, { ...positions, lon: positions.lat })).at(-1);
  expect([areas, entries[1].areas]).toEqual([null, null]);
  expect(notes.join()).toContain("too close together");
});

const scratch = scratchFolder();
afterAll(scratch.remove);
const files = await simulatedFiles(scratch.path("event"), 2000, { surveyFormat: "csv", surveyedShare: 0.8 });
const command = (...words) =>
  aftermap("compare", "--stations", files.shocks[0].stations.path, "--survey", files.survey.path, ...words);

test("the command prints JSON with the baseline first, and the same scores for the same seed", () => {
  const [first, again] = [0, 1].map(() => JSON.parse(command("--models", "knn,logistic", "--json").stdout));
  expect(first.entries.map(({ model }) => model)).toEqual(["majority", "knn", "logistic"]);
  expect(first.features).toHaveLength(66);
  expect(again.entries.map(({ areas }) => areas)).toEqual(first.entries.map(({ areas }) => areas));
});

test("as published, the command prints Tables 6 to 8 of four grades, and calls their scores leaky", () => {
  const { stdout } = command("--as-published", "--models", "decision-tree,knn,lda,voting");
  expect(stdout).toMatch(
    /Table 6.*leaky.*\nModel +Test accuracy +CV mean +CV std +Rank +Unseen areas\n.*( +0\.\d{4}){3} +1 +0\.\d{4}\n/,
  );
  expect(stdout).toMatch(/Table 7.*\n.*\nModerate.*\nSevere.*\nUrgent demolition.*\nCollapsed.*\nMacro average/);
  expect(stdout).toMatch(/Table 8[\s\S]*grade, if damaged[\s\S]*hard vote/);
});

test("an unknown model is bad input", () => {
  expect(command("--models", "oracle")).toMatchObject({ status: 2, stderr: expect.stringContaining("random-forest") });
});
