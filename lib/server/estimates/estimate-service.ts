import type { InspectionRequest } from "@/lib/estimate/inspections/inspection-request";
import type { EstimateSettings } from "@/lib/estimate/settings";
import type { Backend } from "../backend";
import type { JobView } from "../jobs/job";
import { startJob } from "../jobs/job-service";
import { estimateJob } from "./estimate-job";
import { inspectionsJob } from "./inspections-job";

export interface EstimateService {
  /** Settings that are not given stay as they were for the event's latest estimate. */
  start(eventId: string, changes: Partial<EstimateSettings>): Promise<JobView>;
  planInspections(eventId: string, request: InspectionRequest): Promise<JobView>;
}

export function estimateService(backend: Backend): EstimateService {
  return {
    start: (eventId, changes) => startJob(backend, estimateJob, { eventId, changes }, { eventId }),
    planInspections: (eventId, request) => startJob(backend, inspectionsJob, { eventId, request }, { eventId }),
  };
}
