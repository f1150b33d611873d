import type { ComparisonRequest } from "@/lib/estimate/learned/comparison-request";
import { currentSettings } from "../estimates/estimate-job";
import { fetchInputs, importedUploads } from "../events/event-inputs";
import type { JobKind } from "../jobs/job";
import { runTask } from "../jobs/task";
import type { compareEvent } from "./compare-event.worker";

export const comparisonJob: JobKind<{ eventId: string; request: ComparisonRequest }> = {
  name: "comparison",
  lane: "analysing",
  async run({ eventId, request }, { database: { prisma }, workspace, signal, progress, setResult, finish }) {
    const inputs = await fetchInputs(workspace, await importedUploads(prisma, eventId));
    const settings = await currentSettings(prisma, eventId);
    // One write at a time, so that an older leaderboard never lands on a newer one. The last write makes up for any lost.
    let writing = Promise.resolve();
    const interim = (soFar: object): void => {
      writing = writing.then(() => setResult(soFar)).catch(() => {});
    };
    const comparison = await runTask<typeof compareEvent>(
      "compare-event",
      { inputs, settings, request },
      { signal, progress, interim },
    );
    await writing;
    await setResult(comparison);
    await finish();
  },
};
