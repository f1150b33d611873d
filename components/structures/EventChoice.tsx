"use client";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { EventView } from "@/lib/server/events/event-service";
import { useResource } from "../api/request";
import { Select } from "../controls/Fields";
import { Waiting } from "../controls/Notice";
import { SimulatedBadge } from "./Results";

/** Events that have a map, and a field to choose one. It starts at `preferredId`, or else at the newest. */
export function useEventChoice(preferredId?: string | null): { event?: EventView; field: ReactNode } {
  const t = useTranslations("structures.site");
  const { data, error } = useResource<EventView[]>("/api/events");
  const [chosenId, setChosenId] = useState(preferredId);
  if (!data) return { field: <Waiting error={error} /> };
  const events = data.filter(({ map }) => map);
  const event = events.find(({ id }) => id === chosenId) ?? events.at(0);
  const field = event ? (
    <div>
      <Select
        label={t("event")}
        value={event.id}
        options={events.map(({ id, name }) => [id, name])}
        onChange={setChosenId}
      />
      <SimulatedBadge item={event} />
    </div>
  ) : (
    <p className="hint">
      {t("noEvents")}{" "}
      <Link href="/events" prefetch={false}>
        {t("goToEvents")}
      </Link>
    </p>
  );
  return { event, field };
}
