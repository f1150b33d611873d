"use client";
import type { ReactNode } from "react";
import { useLocale, useTranslations } from "use-intl";
import type { ExportFormat } from "@/lib/exports/choices";
import "./downloads.css";

const NAMES: Record<ExportFormat, string> = { csv: "CSV", xlsx: "Excel", geojson: "GeoJSON", kmz: "KMZ", gpx: "GPX" };

/** Plain links, so that the browser saves a large file as it comes and shows that it is waiting for one. */
export function FormatLinks({
  subject,
  url,
  formats,
}: {
  subject: string;
  url: string;
  formats: readonly ExportFormat[];
}): ReactNode {
  const t = useTranslations("report.downloads");
  const language = useLocale();
  return (
    <div className="format-links">
      <h3>{subject}</h3>
      <ul className="plain row">
        {formats.map((format) => (
          <li key={format}>
            <a
              className="button"
              href={`${url}?format=${format}&language=${language}`}
              aria-label={t("link", { subject, format: NAMES[format] })}
              title={t(`uses.${format}`)}
            >
              {NAMES[format]}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
