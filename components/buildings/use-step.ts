import type { JobView } from "@/lib/server/jobs/job";
import type { RequestOf, Step } from "@/lib/server/tables/requests";
import type { Results } from "@/lib/server/tables/results";
import type { ModelView, TableWork } from "@/lib/server/tables/table-service";
import { request, useResource } from "../api/request";
import { type Action, useAction } from "../api/use-action";
import { BUSY_POLL_MS, isUnfinished } from "../api/use-job";

export const TABLES_URL = "/api/tables";
export const MODELS_URL = "/api/table-models";
export const tableUrl = (tableId: string): string => `${TABLES_URL}/${tableId}`;

/** A table as its tabs are given it. */
export interface OpenTable extends TableWork {
  columns: string[];
  reload(): Promise<unknown>;
}

export interface StepState<Name extends Step> {
  job: JobView | undefined;
  asked: RequestOf<Name> | undefined;
  /** Partial while the job runs. */
  result: Results[Name] | null;
  start: Action<[Omit<RequestOf<Name>, "step">]>;
  isBusy: boolean;
}

/** The latest job of one step, and the way to start another. */
export function useStep<Name extends Step>(table: Omit<OpenTable, "columns">, step: Name): StepState<Name> {
  const { job, request: asked } = table.steps[step] ?? {};
  const url = tableUrl(table.id);
  // The status is in the address, so that the end of the job fetches the whole result.
  const hasResult = job?.status === "running" || job?.status === "done" || job?.status === "cancelled";
  const { data } = useResource<Results[Name] | null>(hasResult ? `${url}/results/${job.id}?at=${job.status}` : null, {
    refreshInterval: isUnfinished(job) ? BUSY_POLL_MS : 0,
    dedupingInterval: 0,
    revalidateOnFocus: false,
  });
  const start = useAction(async (body: object) => {
    await request("POST", `${url}/steps`, { step, ...body });
    await table.reload();
  });
  return { job, asked, result: data ?? null, start, isBusy: start.isBusy || isUnfinished(job) };
}

export function useModels<Kind extends ModelView["kind"]>(
  kind: Kind,
): Extract<ModelView, { kind: Kind }>[] | undefined {
  const { data } = useResource<ModelView[]>(MODELS_URL, { dedupingInterval: 0 });
  return data?.filter((model): model is Extract<ModelView, { kind: Kind }> => model.kind === kind);
}
