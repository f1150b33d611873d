import { fromJson, type Transaction, toJson } from "../database/database";
import type { Job } from "../database/generated/client";
import type { JobKind, JobView } from "./job";

export interface JobScope {
  eventId?: string;
  subjectId?: string;
}

export const UNFINISHED = { in: ["queued", "running"] } satisfies { in: Job["status"][] };

export function viewOfJob({
  id,
  kind,
  subjectId,
  status,
  progress,
  stage,
  failure,
  createdAt,
}: Omit<Job, "payload" | "result">): JobView {
  return {
    id,
    kind,
    subjectId,
    status,
    progress,
    stage,
    failure: fromJson(failure),
    createdAt: createdAt.toISOString(),
  };
}

/**
 * The row is the promise that the job will run, so it can share a transaction with its cause. The queue picks it up
 * on its next round, or at once on `wake`.
 */
export async function recordJob<Payload extends object>(
  transaction: Transaction,
  kind: JobKind<Payload>,
  payload: Payload,
  scope: JobScope,
): Promise<JobView> {
  return viewOfJob(await transaction.job.create({ data: { kind: kind.name, payload: toJson(payload), ...scope } }));
}
