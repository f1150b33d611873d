import { chromium } from "@playwright/test";
import { SIMULATED_SURVEY_DATE } from "@/lib/simulation/write-event";
import { mapIsDrawn } from "../browser/map";
import { CHROMIUM, LAUNCH_OPTIONS } from "../support/chromium";
import { POSTGRES_URL, startServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";
import { tileAt } from "../support/tiles";
import { type Suite, secondsOf, type Timing } from "./benchmark";
import { watchPeakMemory } from "./peak-memory";

const KAHRAMANMARAS = [36.92, 37.58] as const;

async function firstDraw(address: string): Promise<Pick<Timing, "seconds" | "remark">> {
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const kilobytes = { script: 0, data: 0 };
  page.context().on("requestfinished", async (request) => {
    const { responseBodySize } = await request.sizes();
    kilobytes[/\.m?js$/.test(request.url()) ? "script" : "data"] += responseBodySize / 1000;
  });
  const seconds = await secondsOf(async () => {
    await page.goto(address);
    await mapIsDrawn(page);
  });
  await page.waitForLoadState("networkidle");
  await page.requestGC();
  const heap = await page.evaluate(() => performance.memory.usedJSHeapSize);
  await browser.close();
  return {
    seconds,
    remark: `${Math.round(kilobytes.script)} KB of script, ${Math.round(kilobytes.data)} KB of the rest, heap ${Math.round(heap / 1e6)} MB`,
  };
}

/** The main job through the API, from files to a drawn map. TEST_DATABASE_URL runs it on a Postgres server. */
export const run: Suite = async ({ sizes, scratch, report }) => {
  for (const rows of sizes) {
    const files = await simulatedFiles(scratch(String(rows)), rows, { seed: 12 });
    const server = await startServer();
    const { api } = server;
    const peak = watchPeakMemory(server.process.pid);
    let total = 0;
    const stage = async (job: string, work: () => unknown) => {
      const seconds = await secondsOf(work);
      total += seconds;
      report({ job, rows, seconds });
    };
    try {
      const eventId = await api.createEvent();
      const jobOf = async (path: string, body: object) => api.done(await api.call("POST", path, body));
      for (const [name, { path }] of [
        ["the inventory (CSV)", files.inventory],
        ["a survey of 15% (KMZ)", files.survey],
        ["the stations", files.shocks[0].stations],
      ] as const) {
        let upload: Awaited<ReturnType<typeof api.send>>;
        await stage(`Upload and preview ${name}`, async () => {
          upload = await api.send(eventId, path);
          await api.done(upload.job);
        });
        await stage(`Import ${name}`, () => jobOf(`${upload.path}/import`, { surveyDate: SIMULATED_SURVEY_DATE }));
      }
      await stage("Estimate, with its held-out score", () => api.settled(eventId));
      if (!(await api.event(eventId)).map?.summary.estimate)
        throw new Error(`No estimate was made: ${server.output()}`);
      const map = await api.mapPath(eventId);
      const tile = (z: number) =>
        api
          .fetch("GET", `${map}/tiles/${Object.values(tileAt(...KAHRAMANMARAS, z)).join("/")}`)
          .then((response) => response.arrayBuffer());
      await stage("Load the map, and serve its first tile", () => tile(7));
      report({
        job: `All of that, ${POSTGRES_URL ? "on a Postgres server" : "embedded"}`,
        rows,
        seconds: total,
        remark: peak(),
      });

      const questions = {
        "A building": "places/0",
        "Search for an id": `search?text=SIM-${rows}`,
        "Totals in a drawn shape": "shape?corners=36.8,37.5;37,37.5;36.9,37.7",
        "The districts": "areas/1",
      };
      for (const [job, path] of Object.entries(questions)) await stage(job, () => api.get(`${map}/${path}`));
      await stage("Plan 10 teams' walks", () =>
        jobOf(`/api/events/${eventId}/inspections`, { teams: 10, buildingsPerTeam: 25 }),
      );
      const link = await api.call("POST", `/api/events/${eventId}/links`, { label: "Benchmark" });
      if (CHROMIUM)
        report({
          job: "First draw of the public page, with no GPU",
          rows,
          ...(await firstDraw(server.url + link.path)),
        });
    } finally {
      peak();
      await server.stop();
    }
  }
};
