"use client";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { MAP_FORMATS, SHEET_ROWS } from "@/lib/exports/choices";
import type { EventView } from "@/lib/server/events/event-service";
import { eventUrl } from "../api/use-event";
import { Waiting } from "../controls/Notice";
import { useView } from "../dashboard/view";
import { FormatLinks } from "./FormatLinks";
import { useChosenMap } from "./use-chosen-map";

/** The report and the exports of the map that the dashboard shows. */
export function Downloads({ event }: { event: EventView }): ReactNode {
  const t = useTranslations("report.downloads");
  const areas = useTranslations("dashboard.areas");
  const chosen = useChosenMap(
    event,
    useView((view) => view.mapId),
  );
  if (chosen.map === undefined) return <Waiting error={chosen.error} />;
  // The dashboard too shows the latest map in place of one that it does not know.
  const map = chosen.map ?? event.map;
  if (!map) return <p>{t("empty")}</p>;

  const url = `${eventUrl(event.id)}/maps/${map.id}/exports`;
  const { totals, levels, imagery, blocks } = map.summary;
  const hasPlaces = totals.buildings > 0 || [...imagery, ...blocks].some(Boolean);
  const fitsSheet = totals.buildings <= SHEET_ROWS;
  return (
    <>
      <section className="stack">
        <h2>{t("report")}</h2>
        <p className="hint">{t("reportHint")}</p>
        <Link
          className="button primary report-link"
          href={`/events/${event.id}/report${map.id === event.map?.id ? "" : `?map=${map.id}`}`}
          prefetch={false}
        >
          {t("openReport")}
        </Link>
      </section>
      {hasPlaces && (
        <section className="stack">
          <h2>{t("title")}</h2>
          <p className="hint">{t("hint")}</p>
          <FormatLinks
            subject={t("buildings")}
            url={`${url}/buildings`}
            formats={MAP_FORMATS.filter((format) => fitsSheet || format !== "xlsx")}
          />
          {!fitsSheet && <p className="hint">{t("tooManyForSheet", { rows: SHEET_ROWS })}</p>}
          {levels.map((name, level) => {
            const subject = areas("levelName", { name, number: level + 1 });
            return <FormatLinks key={subject} subject={subject} url={`${url}/areas/${level}`} formats={MAP_FORMATS} />;
          })}
        </section>
      )}
    </>
  );
}
