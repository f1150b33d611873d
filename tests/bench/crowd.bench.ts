import { Agent, get } from "node:http";
import { setTimeout } from "node:timers/promises";
import { seededRandom } from "@/lib/numerics/random";
import { SIMULATED_SURVEY_DATE } from "@/lib/simulation/write-event";
import { PUBLIC_LAST_TILE_ZOOM } from "@/lib/tiles/marks";
import { startServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";
import { tileAt } from "../support/tiles";
import type { Suite } from "./benchmark";

const READERS = 200;
const DURATION_MS = 60_000;
/** A pan uncovers about this many tiles, and a reader looks for a few seconds before the next. */
const TILES_PER_PAN = 4;
const MEAN_PAUSE_MS = 4000;

/** Readers of a public link pan over the buildings, none with a cache, and ask for the event as its page does. */
async function crowd(
  root: string,
  mapId: string,
  { lon, lat }: { lon: Float64Array; lat: Float64Array },
  seed: number,
) {
  const agent = new Agent({ keepAlive: true });
  const waits: number[] = [];
  let errors = 0;
  const ask = (url: string) =>
    new Promise((resolve) => {
      const started = performance.now();
      const end = (isGood: boolean) => {
        errors += Number(!isGood);
        resolve(waits.push(performance.now() - started));
      };
      get(url, { agent, headers: { "Accept-Encoding": "gzip" } }, (response) =>
        response.resume().on("end", () => end(response.statusCode === 200)),
      ).on("error", () => end(false));
    });
  const until = performance.now() + DURATION_MS;
  await Promise.all(
    Array.from({ length: READERS }, async (_, reader) => {
      const random = seededRandom(seed, reader);
      for (
        await setTimeout(random() * MEAN_PAUSE_MS);
        performance.now() < until;
        await setTimeout(2 * random() * MEAN_PAUSE_MS)
      ) {
        const row = Math.floor(random() * lon.length);
        const { z, x, y } = tileAt(lon[row], lat[row], PUBLIC_LAST_TILE_ZOOM - Math.floor(random() * 5));
        await Promise.all([
          ask(root),
          ...Array.from({ length: TILES_PER_PAN }, (_, at) =>
            ask(`${root}/maps/${mapId}/tiles/${z}/${x + (at & 1)}/${y + (at >> 1)}`),
          ),
        ]);
      }
    }),
  );
  agent.destroy();
  return {
    seconds: waits.sort((a, b) => a - b)[Math.floor(0.95 * waits.length)] / 1000,
    remark: `${waits.length} requests, ${errors} errors`,
  };
}

export const run: Suite = async ({ sizes, scratch, report }) => {
  const rows = sizes[sizes.length - 1];
  const [files, later] = [
    await simulatedFiles(scratch("first"), rows, { seed: 13 }),
    await simulatedFiles(scratch("later"), rows, { seed: 13, surveyedShare: 0.3 }),
  ];
  const server = await startServer();
  const { api } = server;
  try {
    const eventId = await api.loadSimulated(files);
    // Pinned, so that the same tiles are asked for in both runs while the event moves on.
    const mapId = (await api.event(eventId)).map?.id ?? "";
    const root = `${server.url}/api${(await api.call("POST", `/api/events/${eventId}/links`, { label: "Benchmark", mapId })).path}`;
    const quiet = await crowd(root, mapId, files.event.buildings, 1);
    report({ job: `${READERS} readers, 95th percentile, no jobs`, rows, ...quiet });

    let isOver = false;
    const working = (async () => {
      const { path } = await api.import(eventId, later.survey.path, { surveyDate: SIMULATED_SURVEY_DATE });
      for (let round = 0; !isOver; round++)
        await api.done(await api.call("POST", `${path}/${round % 2 ? "restore" : "withdraw"}`));
    })();
    const busy = await crowd(root, mapId, files.event.buildings, 2);
    isOver = true;
    await working;
    report({
      job: "The same, while imports and estimates run",
      rows,
      seconds: busy.seconds,
      remark: `${(busy.seconds / quiet.seconds).toFixed(1)} times as long; ${busy.remark}`,
    });
  } finally {
    await server.stop();
  }
};
