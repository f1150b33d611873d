import type { Backend } from "../backend";
import type { JobKind } from "../jobs/job";

export type LabService = object;

export const labJobs: JobKind<never>[] = [];

export function labService(_backend: Backend): LabService {
  return {};
}
