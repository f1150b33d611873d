import type { Backend } from "../backend";
import type { JobKind } from "../jobs/job";

export type TableService = object;

export const tableJobs: JobKind<never>[] = [];

export function tableService(_backend: Backend): TableService {
  return {};
}
