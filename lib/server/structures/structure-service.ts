import type { Backend } from "../backend";
import type { JobKind } from "../jobs/job";

export type StructureService = object;

export const structureJobs: JobKind<never>[] = [];

export function structureService(_backend: Backend): StructureService {
  return {};
}
