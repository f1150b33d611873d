"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { WALK_FORMATS } from "@/lib/exports/choices";
import { eventUrl } from "../api/use-event";
import { FormatLinks } from "./FormatLinks";

/** For a job of the kind "inspections" that is done. */
export function InspectionDownloads({ eventId, jobId }: { eventId: string; jobId: string }): ReactNode {
  const t = useTranslations("report.downloads");
  const url = `${eventUrl(eventId)}/exports/inspections/${jobId}`;
  return <FormatLinks subject={t("inspections")} url={url} formats={WALK_FORMATS} />;
}
