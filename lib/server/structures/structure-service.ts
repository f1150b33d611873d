import { Readable } from "node:stream";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { regionalPrior, withPrior } from "@/lib/structures/fragility/regional-prior";
import type { Backend } from "../backend";
import { readBlob, writeBlob } from "../database/blobs";
import { fromJson } from "../database/database";
import type { Artifact } from "../database/generated/client";
import { currentSettings, estimateJob } from "../estimates/estimate-job";
import { canEstimate, importedUploads } from "../events/event-inputs";
import { found, Refusal } from "../http/refusal";
import type { JobKind, JobView } from "../jobs/job";
import { startJob } from "../jobs/job-service";
import { itemFile } from "./item-files";
import { ARTIFACT_PREFIX, type ItemData, type ItemKind, type ItemView, type Summary } from "./items";
import type { AnalysisRequest, ExportName, FileQuery, PriorRequest } from "./requests";
import { analysisJob, readingJob } from "./structure-jobs";

export interface StructureService {
  /** Oldest first. */
  list(): Promise<ItemView[]>;
  /** Gzipped JSON. */
  data(itemId: string): Promise<Uint8Array>;
  file(itemId: string, name: ExportName): Promise<AsyncIterable<Uint8Array>>;
  /** With its analyses. */
  remove(itemId: string): Promise<void>;
  receive(file: FileQuery, bytes: AsyncIterable<Uint8Array>): Promise<JobView>;
  analyse(request: AnalysisRequest): Promise<JobView>;
  /** Starts the event's estimate again, with the curves as a building type's prior. */
  adoptAsPrior(itemId: string, request: PriorRequest): Promise<JobView>;
}

export const structureJobs: JobKind<never>[] = [readingJob, analysisJob];

function viewOf({ id, kind, name, eventId, createdAt, details }: Artifact): ItemView {
  const { summary } = fromJson<{ summary: Summary }>(details);
  return {
    ...summary,
    id,
    kind: kind.slice(ARTIFACT_PREFIX.length) as ItemKind,
    name,
    eventId,
    createdAt: createdAt.toISOString(),
  };
}

export function structureService(backend: Backend): StructureService {
  const { database } = backend;
  const { prisma } = database;
  const ours = { kind: { startsWith: ARTIFACT_PREFIX } };

  async function bytesOf(id: string, kinds?: ItemKind[]): Promise<Buffer> {
    const where = kinds ? { id, kind: { in: kinds.map((kind) => ARTIFACT_PREFIX + kind) } } : { id, ...ours };
    return readBlob(database, found((await prisma.artifact.findUnique({ where }))?.dataId, "item"));
  }

  async function load<Kind extends ItemKind>(id: string, kinds: Kind[]): Promise<ItemData[Kind]> {
    return JSON.parse((await promisify(gunzip)(await bytesOf(id, kinds))).toString());
  }

  async function requireEvent(id: string): Promise<void> {
    found(await prisma.event.findUnique({ where: { id } }), "event");
  }

  return {
    list: async () => (await prisma.artifact.findMany({ where: ours, orderBy: { createdAt: "asc" } })).map(viewOf),
    data: (id) => bytesOf(id),
    file: async (id, name) => Readable.from(await itemFile(name, (...kinds) => load(id, kinds))),
    async remove(id) {
      const where = { ...ours, OR: [{ id }, { details: { path: ["summary", "parentId"], equals: id } }] };
      found((await prisma.artifact.deleteMany({ where })).count || null, "item");
    },
    receive: async (file, bytes) => startJob(backend, readingJob, { file, blobId: await writeBlob(database, bytes) }),
    async analyse(request) {
      if (request.task === "place") await requireEvent(request.eventId);
      return startJob(backend, analysisJob, request);
    },
    async adoptAsPrior(id, { eventId, buildingType, grades }) {
      await requireEvent(eventId);
      const curve = regionalPrior(await load(id, ["fragility"]), buildingType, grades);
      if (!canEstimate(await importedUploads(prisma, eventId)))
        throw new Refusal(409, "That event has no stations or rupture yet.");
      const { model, fragility } = await currentSettings(prisma, eventId);
      if (model !== "fusion")
        throw new Refusal(409, "That event is estimated by a learner, which takes no prior. Choose fusion first.");
      return startJob(
        backend,
        estimateJob,
        { eventId, changes: { fragility: withPrior(fragility, curve) } },
        { eventId },
      );
    },
  };
}
