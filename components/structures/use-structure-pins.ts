import { useMemo } from "react";
import type { Scene } from "../map/scene";
import { stateColour } from "./states";
import { useItems } from "./use-items";

/** The structures placed in an event, each coloured by its worst storey in its latest analysis. A pin's id is its structure's. */
export function useStructurePins(eventId: string): NonNullable<Scene["pins"]> {
  const { data: items } = useItems();
  return useMemo(() => {
    const pins = (items ?? []).flatMap(({ eventId: placedIn, parentId: id, name: label, site }) =>
      placedIn === eventId && id && site
        ? { id, label, at: [site.lon, site.lat] as [number, number], colour: stateColour(site.state, site.stateCount) }
        : [],
    );
    return [...new Map(pins.map((pin) => [pin.id, pin])).values()];
  }, [items, eventId]);
}
