import type { JobView } from "@/lib/server/jobs/job";
import { useResource } from "./request";

export const BUSY_POLL_MS = 250;

export function isUnfinished(job: JobView | undefined): boolean {
  return job?.status === "queued" || job?.status === "running";
}

const untilFinished = (job: JobView | undefined): number => (!job || isUnfinished(job) ? BUSY_POLL_MS : 0);

/** Follows a job to its end. `result` is partial while it runs. */
export function useJob<Result>(jobId: string | null | undefined): (JobView & { result: Result | null }) | undefined {
  return useResource<JobView & { result: Result | null }>(jobId ? `/api/jobs/${jobId}` : null, {
    refreshInterval: untilFinished,
    dedupingInterval: 0,
  }).data;
}
