import { useState } from "react";
import { mutate, type SWRResponse } from "swr";
import type { JobView } from "@/lib/server/jobs/job";
import type { ItemData, ItemKind, ItemView, Outcome } from "@/lib/server/structures/items";
import type { AnalysisOrder, FileQuery } from "@/lib/server/structures/requests";
import { type RequestError, request, sendFile, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { BUSY_POLL_MS, isUnfinished } from "../api/use-job";

const ITEMS_URL = "/api/structures/items";
/** For analyses that were started before this page was opened. */
const LIST_POLL_MS = 10_000;

export const itemUrl = (itemId: string): string => `${ITEMS_URL}/${itemId}`;

export function useItems(): SWRResponse<ItemView[], RequestError> {
  return useResource<ItemView[]>(ITEMS_URL, { refreshInterval: LIST_POLL_MS });
}

export function useItemsOf(kind: ItemKind): ItemView[] {
  return useItems().data?.filter((item) => item.kind === kind) ?? [];
}

export function useItemData<Kind extends ItemKind>(
  itemId: string | undefined,
): SWRResponse<ItemData[Kind], RequestError> {
  return useResource<ItemData[Kind]>(itemId ? itemUrl(itemId) : null, {
    revalidateOnFocus: false,
    revalidateIfStale: false,
  });
}

export async function removeItems(itemIds: string[]): Promise<void> {
  for (const id of itemIds) await request("DELETE", itemUrl(id));
  await mutate(ITEMS_URL);
}

export interface Work {
  job: JobView | undefined;
  isBusy: boolean;
  error: string | null;
  warnings: string[];
  analyse(order: AnalysisOrder): void;
  /** One after another. A file that cannot be read does not hold up the rest. */
  send(files: File[], query: Omit<FileQuery, "name">): void;
}

/** Starts jobs and follows them. `onMade` hears of the items that each one made. */
export function useWork(onMade?: (itemIds: string[]) => void): Work {
  const [job, setJob] = useState<JobView>();
  const [warnings, setWarnings] = useState<string[]>([]);

  async function follow(started: JobView): Promise<void> {
    let latest: JobView & { result?: Outcome } = started;
    for (let waitMs = BUSY_POLL_MS / 4; isUnfinished(latest); waitMs = Math.min(2 * waitMs, BUSY_POLL_MS)) {
      setJob(latest);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      latest = await request("GET", `/api/jobs/${started.id}`);
    }
    const { status, failure, result } = latest;
    if (status === "failed") throw new Error(failure?.message);
    if (status !== "done" || !result) return;
    await mutate(ITEMS_URL);
    setWarnings((earlier) => [...earlier, ...result.warnings]);
    onMade?.(result.itemIds);
  }

  const { run, isBusy, error } = useAction(async (starts: (() => Promise<JobView>)[]) => {
    setWarnings([]);
    const faults: string[] = [];
    for (const start of starts)
      await start()
        .then(follow)
        .catch(({ message }: Error) => faults.push(message));
    setJob(undefined);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });

  return {
    job,
    isBusy,
    error,
    warnings,
    analyse: (order) => void run([() => request("POST", "/api/structures/analyses", order)]),
    send(files, query) {
      const words = new URLSearchParams(
        Object.entries(query).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
      );
      void run(files.map((file) => () => sendFile(`/api/structures/files?${words}`, file)));
    },
  };
}
