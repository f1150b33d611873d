import type { EstimateSettings } from "@/lib/estimate/settings";
import type { ReadOptions } from "@/lib/formats/reading";
import type { MapSummary } from "@/lib/maps/map-data";
import type { Backend } from "../backend";
import { fromJson } from "../database/database";
import { KEPT_ESTIMATES } from "../database/sweep";
import { currentSettings } from "../estimates/estimate-job";
import { found } from "../http/refusal";
import { viewOfJob } from "../jobs/enqueue";
import type { JobView } from "../jobs/job";
import type { Decisions } from "../uploads/choices";
import type { Preview } from "../uploads/preview";

export interface MapView {
  id: string;
  createdAt: string;
  summary: MapSummary;
}

export interface EventView {
  id: string;
  name: string;
  simulated: boolean;
  createdAt: string;
  map: MapView | null;
}

export interface UploadView {
  id: string;
  fileName: string;
  status: "pending" | "imported" | "withdrawn";
  createdAt: string;
  options: ReadOptions;
  preview: Preview | null;
  decisions: Decisions | null;
}

/** What an analyst works on, as opposed to what a manager reads. */
export interface EventWork {
  uploads: UploadView[];
  /** The latest of each kind for each upload, and for the event. */
  jobs: JobView[];
  settings: EstimateSettings;
}

export interface EventService {
  list(): Promise<EventView[]>;
  create(name: string): Promise<EventView>;
  get(eventId: string): Promise<EventView>;
  rename(eventId: string, name: string): Promise<EventView>;
  remove(eventId: string): Promise<void>;
  work(eventId: string): Promise<EventWork>;
  /** The maps of its estimates, oldest first. */
  history(eventId: string): Promise<MapView[]>;
}

export function viewOfMap({
  id,
  createdAt,
  summary,
}: {
  id: string;
  createdAt: Date;
  summary: Parameters<typeof fromJson>[0];
}): MapView {
  return { id, createdAt: createdAt.toISOString(), summary: fromJson(summary) };
}

export function eventService({ database: { prisma } }: Backend): EventService {
  async function views(where: { id?: string }): Promise<EventView[]> {
    const events = await prisma.event.findMany({ where, orderBy: { createdAt: "desc" } });
    const maps = await prisma.mapVersion.findMany({
      where: { id: { in: events.flatMap(({ mapId }) => mapId ?? []) } },
    });
    return events.map(({ id, name, simulated, createdAt, mapId }) => {
      const map = maps.find((map) => map.id === mapId);
      return { id, name, simulated, createdAt: createdAt.toISOString(), map: map ? viewOfMap(map) : null };
    });
  }
  const get = async (id: string): Promise<EventView> => found((await views({ id }))[0], "event");

  return {
    list: () => views({}),
    get,
    create: async (name) => get((await prisma.event.create({ data: { name } })).id),
    async rename(id, name) {
      await prisma.event.updateMany({ where: { id }, data: { name } });
      return get(id);
    },
    async remove(id) {
      await get(id);
      await prisma.event.deleteMany({ where: { id } });
    },
    async work(eventId) {
      found(await prisma.event.findUnique({ where: { id: eventId } }), "event");
      // Jobs first: then a job shown as done never comes with an upload that lacks its result.
      const jobs = await prisma.job.findMany({
        where: { eventId },
        omit: { payload: true, result: true },
        distinct: ["kind", "subjectId"],
        orderBy: { createdAt: "desc" },
      });
      const uploads = await prisma.upload.findMany({
        where: { eventId },
        omit: { sketch: true },
        orderBy: { createdAt: "asc" },
      });
      return {
        jobs: jobs.map(viewOfJob),
        uploads: uploads.map(({ id, fileName, status, createdAt, options, preview, decisions }) => ({
          id,
          fileName,
          status,
          createdAt: createdAt.toISOString(),
          options: fromJson(options),
          preview: fromJson(preview),
          decisions: fromJson(decisions),
        })),
        settings: await currentSettings(prisma, eventId),
      };
    },
    async history(eventId) {
      const maps = await prisma.mapVersion.findMany({
        where: { eventId, estimate: { isNot: null } },
        orderBy: { createdAt: "desc" },
        take: KEPT_ESTIMATES,
      });
      return maps.reverse().map(viewOfMap);
    },
  };
}
