// The same job through each way in, to show what a page or the API adds to the work itself.
import { openAsBlob, writeFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { SIMULATED_SURVEY_DATE } from "@/lib/simulation/write-event";
import { LIMIT_PRESETS } from "@/lib/structures/fragility/limit-states";
import { mapIsDrawn } from "../browser/map";
import { csvOf, screeningRows, villageRows } from "../support/building-tables";
import { CHROMIUM, LAUNCH_OPTIONS } from "../support/chromium";
import { BIN } from "../support/command-line";
import { createStorage, startServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";
import { type Bench, type Suite, secondsOf, timeProcess } from "./benchmark";

type Ways = Partial<Record<"command line" | "API" | "page", () => unknown>>;

const LONGEST_WAIT_MS = 300_000;
/** No agency screens more buildings by eye. */
const MOST_SCREENED = 20_000;

const command = (...words: unknown[]) => timeProcess(process.execPath, [BIN, ...words.map(String)]);
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();

async function timeAtSize({ scratch, report }: Bench, rows: number) {
  const storage = await createStorage();
  const server = await startServer({ storage });
  const { api } = server;
  const browser = CHROMIUM ? await chromium.launch(LAUNCH_OPTIONS) : null;
  const page = (await browser?.newPage({ baseURL: server.url, extraHTTPHeaders: api.headers, locale: "en" })) as Page;
  page?.setDefaultTimeout(LONGEST_WAIT_MS);
  const job = async (path: string, body: unknown) => api.done(await api.call("POST", path, body));
  const out = scratch("out.csv");
  async function time(name: string, ways: Ways, size = rows) {
    for (const [way, work] of Object.entries(ways)) {
      if (way !== "page" || page) report({ job: `${name}: ${way}`, rows: size, seconds: await secondsOf(work) });
    }
  }

  async function regional() {
    const files = await simulatedFiles(scratch(`event-${rows}`), rows, { seed: 14 });
    const [{ stations, rupture }] = files.shocks;
    const shock = ["--stations", stations.path, "--rupture", rupture.path];
    const inputs = [...shock, "--survey", files.survey.path, "--inventory", files.inventory.path, "--match"];
    let eventId = "";
    await time("Files to a scored estimate", {
      "command line": () => command("predict", ...inputs, "--score", "--out", out),
      API: async () => {
        eventId = await api.loadSimulated(files);
      },
      page: async () => {
        await page.goto(`/events/${await api.createEvent()}?tab=data`);
        for (const { name, path } of [files.inventory, files.survey, rupture, stations]) {
          await page.getByLabel("Drop files here").setInputFiles(path);
          const card = page.getByRole("article", { name });
          if (path === files.survey.path) await card.getByLabel("Survey date").fill(SIMULATED_SURVEY_DATE);
          await card.getByRole("button", { name: "Import" }).click();
          await card.getByRole("button", { name: "Withdraw" }).waitFor();
        }
        await api.settled(new URL(page.url()).pathname.split("/")[2]);
        await press(page, "Overview");
        await page.getByText("Hidden areas test").waitFor();
        await mapIsDrawn(page);
      },
    });
    const event = `/events/${eventId}`;
    await time("Plan ten walks", {
      "command line": () => command("next", ...inputs, "--count", 250, "--out", out),
      page: async () => {
        await page.goto(`${event}?tab=teams`);
        await press(page, "Plan the walks");
        await page.getByRole("button", { name: "Team 10" }).waitFor();
      },
      API: () => job(`/api${event}/inspections`, { teams: 10 }),
    });
    await time("Compare two learners", {
      "command line": () => command("compare", ...inputs, "--models", "decision-tree,logistic", "--json"),
      page: async () => {
        await page.goto(`${event}/lab`);
        await press(page, "None");
        for (const name of ["Decision tree", "Logistic regression"]) await page.getByRole("checkbox", { name }).check();
        await press(page, "Run comparison");
        await page.getByRole("button", { name: "Put on map" }).nth(1).waitFor();
      },
      API: () => job(`/api${event}/comparisons`, { models: ["decision-tree", "logistic"] }),
    });
    await time("The situation report", { page: () => page.goto(`${event}/report`).then(() => mapIsDrawn(page)) });
    await time("inspect", { "command line": () => command("inspect", files.inventory.path, "--json") });
    await time("features", {
      "command line": () => command("features", ...shock, "--inventory", files.inventory.path, "--out", out),
    });
    await time("shaking", {
      "command line": () => command("shaking", ...shock, "--sites", files.inventory.path, "--out", out),
    });
  }

  async function tables() {
    const send = async (path: string) => {
      const { id, steps } = await api.call("POST", "/api/tables?name=table.csv", await openAsBlob(path));
      await api.done(steps.read.job);
      return `/api/tables/${id}/steps`;
    };
    const drop = async (path: string, ...buttons: string[]) => {
      await page.goto("/buildings", { waitUntil: "networkidle" });
      await page.getByLabel("Drop a table here").setInputFiles(path);
      for (const name of buttons) await press(page, name);
    };
    const [villages, screened] = [scratch("villages.csv"), scratch("screened.csv")];
    writeFileSync(villages, csvOf(villageRows(rows, 14)));
    writeFileSync(screened, csvOf(screeningRows(Math.min(rows, MOST_SCREENED), 14)));
    await time("Train on a table", {
      "command line": () =>
        command("table", "train", villages, "--target", "damage", "--out", scratch("villages.model")),
      API: async () =>
        job(await send(villages), { step: "keep", choices: { target: "damage" }, model: "auto", name: "Villages" }),
      page: () =>
        drop(villages, "Train", "Show the profile", "Train and keep").then(() => page.getByText("Kept as").waitFor()),
    });
    await time("Predict for a table", {
      "command line": () => command("table", "predict", scratch("villages.model"), villages, "--out", out),
      API: async () =>
        job(await send(villages), { step: "predict", modelId: (await api.get("/api/table-models"))[0].id }),
      page: () =>
        drop(villages, "Predict", "Predict each building").then(() => page.getByText("Estimates for").waitFor()),
    });
    const ranking = {
      "command line": () => command("screen", screened, "--out", out),
      API: async () => job(await send(screened), { step: "screen", choices: {} }),
      page: () =>
        drop(screened, "Priority list", "Make the priority list").then(() =>
          page.getByText("Priority list of").waitFor(),
        ),
    };
    await time("A priority list", ranking, Math.min(rows, MOST_SCREENED));
  }

  async function structures() {
    const storeys = rows < 10_000 ? 8 : 55;
    const tower = scratch("Tower.json");
    writeFileSync(
      tower,
      command(
        "structure",
        "model",
        "--storeys",
        storeys,
        "--floor-mass",
        800,
        "--period",
        storeys / 10,
        "--strength",
        0.12,
      ).stdout,
    );
    const [structureId] = (await job("/api/structures/files?holds=structure&name=Tower.json", await openAsBlob(tower)))
      .result.itemIds;
    const recordIds = (await job("/api/structures/analyses", { task: "simulate", count: 15 })).result.itemIds;
    const ida = {
      task: "ida",
      structureId,
      recordIds,
      levels: 20,
      measure: "pga",
      limits: LIMIT_PRESETS["hazus-c1-moderate"],
    };
    const curves = {
      "command line": () => command("structure", "ida", tower, "--simulated", 15, "--json"),
      page: async () => {
        await page.goto(`/structures/${structureId}`);
        for (const name of ["Fragility", "Compute the curves"]) await press(page, name);
        await page.getByRole("table", { name: /^Fitted to/ }).waitFor();
      },
      API: () => job("/api/structures/analyses", ida),
    };
    await time("Fragility curves, by storeys", curves, storeys);
  }

  try {
    await regional();
    await tables();
    await structures();
    const where = [scratch("all.backup"), "--data-dir", storage.dataFolder];
    await time("Back up all of that", { "command line": () => command("backup", ...where) });
    await time("Restore it", { "command line": () => command("restore", ...where, "--replace") });
  } finally {
    await browser?.close();
    await server.stop();
    await storage.remove();
  }
}

export const run: Suite = async (bench) => {
  for (const rows of bench.sizes) await timeAtSize(bench, rows);
};
