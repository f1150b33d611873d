"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { MapView } from "@/lib/server/events/event-service";
import { setView } from "./view";

export function EstimateStepper({
  history,
  shown,
  latest,
}: {
  history: MapView[];
  shown: MapView;
  latest: MapView | null;
}): ReactNode {
  const t = useTranslations("dashboard.history");
  const steps = [...history.filter(({ id }) => id !== latest?.id), ...(latest ? [latest] : [])];
  const at = steps.findIndex(({ id }) => id === shown.id);
  if (steps.length < 2) return null;
  const step = (to: number, label: string): ReactNode => (
    <button
      type="button"
      className="small"
      disabled={!steps[to]}
      onClick={() => setView({ mapId: steps[to] === latest ? null : steps[to].id })}
    >
      {label}
    </button>
  );
  return (
    <div className="row spread stepper">
      {step(at - 1, `← ${t("back")}`)}
      <span className="hint">{t("position", { at: at + 1, count: steps.length })}</span>
      {step(at + 1, `${t("forward")} →`)}
    </div>
  );
}
