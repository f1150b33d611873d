import type { EventView, MapView } from "@/lib/server/events/event-service";
import { useResource } from "../api/request";
import { eventUrl } from "../api/use-event";

/** The map with that id, or else the latest. It is undefined while loading, and null if there is no such map. */
export function useChosenMap(
  event: EventView | undefined,
  mapId: string | null,
): { map: MapView | null | undefined; error?: Error } {
  const isEarlier = mapId !== null && event?.map && mapId !== event.map.id;
  const { data: history, error } = useResource<MapView[]>(
    isEarlier ? `${eventUrl(event.id)}/maps?upTo=${event.map?.id}` : null,
    { keepPreviousData: true },
  );
  if (!isEarlier) return { map: event?.map };
  return { map: history && (history.find(({ id }) => id === mapId) ?? null), error };
}
