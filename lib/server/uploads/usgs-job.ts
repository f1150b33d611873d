import { createReadStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { downloadUsgsEvent } from "@/lib/shaking/usgs-event";
import type { JobKind } from "../jobs/job";
import { SETTINGS } from "../settings";
import { stageUpload } from "./stage-upload";

export const usgsJob: JobKind<{ eventId: string; usgsId: string }> = {
  name: "usgs",
  lane: "analysing",
  async run({ eventId, usgsId }, { database, workspace, signal, finish }) {
    const folder = workspace.newPath();
    await mkdir(folder);
    const baseUrl = SETTINGS.AFTERMAP_USGS_URL;
    const { rupture, stations } = await downloadUsgsEvent(usgsId, folder, baseUrl ? { baseUrl } : {});
    signal.throwIfAborted();
    for (const { name, path } of stations ? [rupture, stations] : [rupture])
      await stageUpload(database, eventId, name, createReadStream(path));
    await finish();
  },
};
