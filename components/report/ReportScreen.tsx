"use client";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { useEvent } from "../api/use-event";
import { Notice, Waiting } from "../controls/Notice";
import { Report } from "./Report";
import { useChosenMap } from "./use-chosen-map";
import "./report.css";

export function ReportScreen({ eventId, mapId }: { eventId: string; mapId: string | null }): ReactNode {
  const t = useTranslations("report");
  const { data: event, error: eventError } = useEvent(eventId);
  const { map, error } = useChosenMap(event, mapId);
  return (
    <main className="report-screen">
      <div className="row spread report-tools">
        <Link href={`/events/${eventId}${mapId && map ? `?map=${map.id}` : ""}`} prefetch={false}>
          ← {t("back")}
        </Link>
        {map && (
          <button type="button" className="primary" onClick={() => window.print()}>
            {t("print")}
          </button>
        )}
      </div>
      {event && map && <Report key={map.id} event={event} map={map} />}
      {map === undefined && <Waiting error={eventError ?? error} />}
      {map === null && <Notice>{t(event?.map ? "noSuchMap" : "empty")}</Notice>}
    </main>
  );
}
