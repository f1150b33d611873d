import type { EstimateSettings } from "@/lib/estimate/settings";
import type { Backend } from "../backend";
import { found } from "../http/refusal";
import type { JobView } from "../jobs/job";
import { startJob } from "../jobs/job-service";
import { estimateJob } from "./estimate-job";

export interface EstimateService {
  /** Settings that are not given stay as they were for the event's latest estimate. */
  start(eventId: string, changes: Partial<EstimateSettings>): Promise<JobView>;
}

export function estimateService(backend: Backend): EstimateService {
  return {
    async start(eventId, changes) {
      found(await backend.database.prisma.event.findUnique({ where: { id: eventId } }), "event");
      return startJob(backend, estimateJob, { eventId, changes }, { eventId });
    },
  };
}
