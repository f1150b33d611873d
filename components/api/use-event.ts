import type { SWRResponse } from "swr";
import type { EventView, EventWork } from "@/lib/server/events/event-service";
import { type RequestError, useResource } from "./request";
import { BUSY_POLL_MS, isUnfinished } from "./use-job";

export const IDLE_POLL_MS = 3000;

export const eventUrl = (eventId: string): string => `/api/events/${eventId}`;

export function useEvent(eventId: string, fallbackData?: EventView): SWRResponse<EventView, RequestError> {
  return useResource<EventView>(eventUrl(eventId), { refreshInterval: IDLE_POLL_MS, fallbackData });
}

const whileBusy = (work: EventWork | undefined): number =>
  work?.jobs.some(isUnfinished) ? BUSY_POLL_MS : IDLE_POLL_MS;

export function useEventWork(eventId: string | null): SWRResponse<EventWork, RequestError> {
  return useResource<EventWork>(eventId && `${eventUrl(eventId)}/work`, {
    refreshInterval: whileBusy,
    dedupingInterval: 0,
  });
}
