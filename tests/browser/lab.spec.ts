import { simulatedFiles } from "../support/simulated";
import { expect, test } from "./fixtures";

test("an analyst compares learners, reads their plots, and puts the ensemble on the map", async ({
  page,
  server,
  scratch,
}) => {
  const eventId = await server.api.loadSimulated(await simulatedFiles(scratch("lab"), 2000, { surveyedShare: 0.4 }));
  await page.goto(`/events/${eventId}/lab`);
  await expect(page.getByText("No comparison has been run")).toBeVisible();
  await page.getByRole("button", { name: "None" }).click();
  for (const name of [
    "Decision tree",
    "Nearest neighbours",
    "Logistic regression",
    "Naive Bayes",
    "Vote of the best three",
  ]) {
    await page.getByRole("checkbox", { name }).check();
  }
  await page.getByRole("button", { name: "Run comparison" }).click();

  const board = page.getByRole("table", { name: "Leaderboard" });
  await expect(board.getByRole("button", { name: "Put on map" })).toHaveCount(5);
  await expect(board.getByRole("row", { name: "Baseline" })).toHaveText(/(\d\.\d{3}){6}/);
  await board.getByRole("button", { name: "Decision tree", exact: true }).click();
  for (const name of [
    "Confusion",
    "ROC",
    "Calibration",
    "Learning curve",
    "Impurity",
    "SHAP",
    "ANOVA",
    "Mutual",
    "Pearson",
    "Variance",
  ]) {
    await expect(page.getByRole("img", { name }).locator("svg").last()).toBeVisible();
  }

  await board.getByRole("button", { name: "Put on map Vote of the best three" }).click();
  await expect(page.getByRole("link", { name: "Open the map" })).toBeVisible();
  await expect(board.getByRole("row", { name: "Vote of the best three" }).getByText("On the map")).toBeVisible();
  expect((await server.api.event(eventId)).map?.summary.estimate).toMatchObject({ model: "voting", ifDamaged: false });
  expect((await server.api.work(eventId)).settings.recipe?.settings).toMatchObject({ candidates: [{}, {}, {}] });

  const url = `/api/events/${eventId}/comparisons`;
  const balanced = await server.api.done(await server.api.call("POST", url, { models: ["lda"], balance: "weights" }));
  const refusal = await server.api.fetch("POST", `${url}/${balanced.id}/promote`, { model: "lda" });
  expect([refusal.status, (await refusal.json()).error]).toEqual([409, expect.stringContaining("balanced")]);
});

test("a comparison of an event with no data says what is missing", async ({ page, server }) => {
  await page.goto(`/events/${await server.api.createEvent()}/lab`);
  await page.getByRole("button", { name: "Run comparison" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("station records");
});
