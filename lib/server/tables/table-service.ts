import { Readable } from "node:stream";
import { unpackRecord } from "@/lib/formats/stored-record";
import { tableBytes } from "@/lib/formats/write-table";
import type { Backend } from "../backend";
import { readBlob, writeBlob } from "../database/blobs";
import { fromJson, toJson } from "../database/database";
import type { Artifact } from "../database/generated/client";
import { found, Refusal } from "../http/refusal";
import { recordJob, UNFINISHED, viewOfJob } from "../jobs/enqueue";
import type { JobKind, JobView } from "../jobs/job";
import { type Staged, stageUpload } from "../uploads/stage-upload";
import { artifactOf, MODEL, outputsOf, TABLE, type TableDetails } from "./artifacts";
import type { RequestOf, Step, TableRequest } from "./requests";
import type { ModelFacts, Output } from "./results";
import { STEP_JOBS, type TablePayload } from "./table-job";

interface Named {
  id: string;
  name: string;
  createdAt: string;
}

export type TableView = Named & { simulated: boolean };
export type ModelView = Named & ModelFacts;

/** A table, and the latest job of each step with what it was asked. */
export interface TableWork extends TableView {
  steps: { [Name in Step]?: { job: JobView; request: RequestOf<Name> } };
}

export interface TableService {
  list(): Promise<TableView[]>;
  receive(fileName: string, bytes: AsyncIterable<Uint8Array>): Promise<TableWork>;
  /** Makes a table of a file that an event holds, such as its inventory. */
  copyUpload(uploadId: string): Promise<TableWork>;
  work(tableId: string): Promise<TableWork>;
  /** What the job has found so far, or null. */
  result(tableId: string, jobId: string): Promise<unknown>;
  remove(tableId: string): Promise<void>;
  start(tableId: string, request: TableRequest): Promise<JobView>;
  download(
    tableId: string,
    step: "predict" | "screen",
    format: string,
  ): Promise<{ fileName: string; bytes: AsyncIterable<Uint8Array> }>;
  /** Hands the latest screening's scores and risk levels to an event, as an inventory that waits for import. */
  sendTraits(tableId: string, eventId: string): Promise<Staged>;
  models(): Promise<ModelView[]>;
  removeModel(modelId: string): Promise<void>;
}

export const tableJobs: JobKind<never>[] = Object.values(STEP_JOBS);

const named = ({ id, name, createdAt }: Artifact): Named => ({ id, name, createdAt: createdAt.toISOString() });
const viewOfTable = (table: Artifact): TableView => ({
  ...named(table),
  simulated: fromJson<TableDetails>(table.details).simulated,
});

export function tableService({ database, queue }: Backend): TableService {
  const { prisma } = database;
  const newestFirst = (kind: string): Promise<Artifact[]> =>
    prisma.artifact.findMany({ where: { kind }, orderBy: { createdAt: "desc" } });

  async function work(tableId: string): Promise<TableWork> {
    const table = await artifactOf(prisma, TABLE, tableId);
    const jobs = await prisma.job.findMany({
      where: { subjectId: tableId },
      omit: { result: true },
      orderBy: { createdAt: "asc" },
    });
    const steps = jobs.map((job) => {
      const { request } = fromJson<TablePayload>(job.payload);
      return [request.step, { job: viewOfJob(job), request }];
    });
    return { ...viewOfTable(table), steps: Object.fromEntries(steps) };
  }

  async function create(name: string, dataId: string, details: TableDetails): Promise<TableWork> {
    const tableId = await prisma.$transaction(async (transaction) => {
      const { id } = await transaction.artifact.create({
        data: { kind: TABLE, name, dataId, details: toJson(details) },
      });
      await recordJob(transaction, STEP_JOBS.read, { tableId: id, request: { step: "read" } }, { subjectId: id });
      return id;
    });
    queue.wake();
    return work(tableId);
  }

  async function checkReferences(tableId: string, request: TableRequest): Promise<void> {
    await artifactOf(prisma, TABLE, tableId);
    if ("externalId" in request && request.externalId) {
      if (request.externalId === tableId) throw new Refusal(422, "The external set must be another table.");
      await artifactOf(prisma, TABLE, request.externalId);
    }
    if (!("modelId" in request && request.modelId)) return;
    const { kind } = fromJson<ModelFacts>((await artifactOf(prisma, MODEL, request.modelId)).details);
    if (kind !== (request.step === "screen" ? "screening" : "table"))
      throw new Refusal(422, "That model was trained for another step.");
  }

  async function outputOf(tableId: string, step: Step): Promise<Output & { stem: string }> {
    const { name, simulated } = viewOfTable(await artifactOf(prisma, TABLE, tableId));
    const output = await prisma.artifact.findFirst({ where: outputsOf(tableId, step) });
    const stem = name.replace(/(\.\w+)(\.gz)?$/, "") + (simulated ? "-simulated" : "");
    return { ...unpackRecord<Output>(await readBlob(database, found(output?.dataId, "result"))), stem };
  }

  return {
    work,
    list: async () => (await newestFirst(TABLE)).map(viewOfTable),
    models: async () =>
      (await newestFirst(MODEL)).map((model) => ({ ...named(model), ...fromJson<ModelFacts>(model.details) })),
    receive: async (fileName, bytes) =>
      create(fileName, await writeBlob(database, bytes), { options: {}, simulated: false }),

    result: async (subjectId, id) =>
      found(
        await prisma.job.findUnique({
          where: { id, subjectId, kind: { in: tableJobs.map(({ name }) => name) } },
          select: { result: true },
        }),
        "result",
      ).result,

    async copyUpload(id) {
      const select = { fileName: true, originalId: true, options: true, event: { select: { simulated: true } } };
      const { fileName, originalId, options, event } = found(
        await prisma.upload.findUnique({ where: { id }, select }),
        "upload",
      );
      const { crs, swapAxes } = fromJson<TableDetails["options"]>(options);
      return create(fileName, originalId, { options: { crs, swapAxes }, simulated: event.simulated });
    },

    async remove(id) {
      await artifactOf(prisma, TABLE, id);
      await prisma.$transaction([
        prisma.job.deleteMany({ where: { subjectId: id } }),
        prisma.artifact.deleteMany({ where: { OR: [{ id }, outputsOf(id)] } }),
      ]);
    },

    async removeModel(id) {
      await artifactOf(prisma, MODEL, id);
      await prisma.artifact.deleteMany({ where: { id } });
    },

    // A page shows only a step's latest job, so an earlier one that still runs is cancelled.
    async start(tableId, request) {
      await checkReferences(tableId, request);
      const kind = STEP_JOBS[request.step];
      const job = await prisma.$transaction(async (transaction) => {
        await transaction.job.updateMany({
          where: { subjectId: tableId, kind: kind.name, status: UNFINISHED },
          data: { status: "cancelled" },
        });
        return recordJob(transaction, kind, { tableId, request }, { subjectId: tableId });
      });
      queue.wake();
      return job;
    },

    async download(tableId, step, format) {
      const { columns, positions, stem } = await outputOf(tableId, step);
      const fileName = `${stem}-${step === "screen" ? "priorities" : "predictions"}.${format}`;
      return { fileName, bytes: Readable.from(await tableBytes(fileName, columns, positions ?? undefined)) };
    },

    async sendTraits(tableId, eventId) {
      found(await prisma.event.findUnique({ where: { id: eventId } }), "event");
      const { traits, stem } = await outputOf(tableId, "screen");
      if (!traits)
        throw new Refusal(422, "No building of the list has a position, so none can be matched to an event.");
      const fileName = `${stem}-screening.csv`;
      const staged = await stageUpload(database, eventId, fileName, Readable.from(await tableBytes(fileName, traits)));
      queue.wake();
      return staged;
    },
  };
}
