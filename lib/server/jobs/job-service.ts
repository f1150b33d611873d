import type { Backend } from "../backend";
import { found } from "../http/refusal";
import { type JobScope, recordJob, UNFINISHED, viewOfJob } from "./enqueue";
import type { JobKind, JobView } from "./job";

export interface JobService {
  get(jobId: string): Promise<JobView & { result: unknown }>;
  cancel(jobId: string): Promise<JobView>;
}

export async function startJob<Payload extends object>(
  { database, queue }: Backend,
  kind: JobKind<Payload>,
  payload: Payload,
  scope: JobScope = {},
): Promise<JobView> {
  if (scope.eventId) found(await database.prisma.event.findUnique({ where: { id: scope.eventId } }), "event");
  const job = await recordJob(database.prisma, kind, payload, scope);
  queue.wake();
  return job;
}

export function jobService({ database: { prisma } }: Backend): JobService {
  const get: JobService["get"] = async (id) => {
    const job = found(await prisma.job.findUnique({ where: { id }, omit: { payload: true } }), "job");
    return { ...viewOfJob(job), result: job.result };
  };
  return {
    get,
    // The job can no longer publish from this moment, and its thread stops at the next heartbeat.
    async cancel(id) {
      await prisma.job.updateMany({ where: { id, status: UNFINISHED }, data: { status: "cancelled" } });
      return get(id);
    },
  };
}
