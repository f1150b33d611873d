"use client";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { EventView } from "@/lib/server/events/event-service";
import type { TableView } from "@/lib/server/tables/table-service";
import { request, sendFile, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { useEventWork } from "../api/use-event";
import { Select } from "../controls/Fields";
import { FileDrop } from "../controls/FileDrop";
import { Problem } from "../controls/Notice";
import { TABLES_URL } from "./use-step";

export function EventSelect({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(eventId: string): void;
}): ReactNode {
  const t = useTranslations("tables");
  const { data: events } = useResource<EventView[]>("/api/events");
  if (!events) return null;
  const options = [
    ["", t(events.length > 0 ? "chooseEvent" : "noEvents")] as const,
    ...events.map(({ id, name }) => [id, name] as const),
  ];
  return <Select label={label} value={value} options={options} onChange={onChange} />;
}

export function AddTable(): ReactNode {
  const t = useTranslations("tables.add");
  const router = useRouter();
  const [sent, setSent] = useState(0);
  const [eventId, setEventId] = useState("");
  const lists = useEventWork(eventId || null).data?.uploads.filter(
    ({ status, preview }) => status === "imported" && preview?.buildings,
  );
  const add = useAction(async (made: Promise<TableView>) => router.push(`/buildings/${(await made).id}`));
  return (
    <section className="stack card">
      <h2>{t("title")}</h2>
      <FileDrop
        label={t("drop")}
        hint={t("hint")}
        multiple={false}
        onFiles={([file]) => file && add.run(sendFile(TABLES_URL, file, setSent))}
      />
      {add.isBusy && <progress aria-label={t("sending")} value={sent} />}
      <EventSelect label={t("fromEvent")} value={eventId} onChange={setEventId} />
      {lists?.length === 0 && <p className="hint">{t("noLists")}</p>}
      <div className="row">
        {lists?.map(({ id, fileName }) => (
          <button
            key={id}
            type="button"
            disabled={add.isBusy}
            onClick={() => add.run(request("POST", `${TABLES_URL}/from-upload`, { uploadId: id }))}
          >
            {t("use", { name: fileName })}
          </button>
        ))}
      </div>
      <Problem message={add.error} />
    </section>
  );
}
