"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Totals } from "@/lib/maps/map-data";
import { useResource } from "../api/request";
import { Waiting } from "../controls/Notice";
import type { MapSource } from "../map/scene";
import { Headline } from "./Headline";
import { setView, spellShape, useView } from "./view";

export function ShapeTotals({ source }: { source: MapSource }): ReactNode {
  const t = useTranslations("dashboard.shape");
  const shape = useView((view) => view.shape);
  const isDrawing = useView((view) => view.isDrawing);
  const isClosed = shape.length >= 3 && !source.publicView;
  const { data: totals, error } = useResource<Totals>(
    isClosed ? `${source.url}/shape?corners=${spellShape(shape)}` : null,
    { keepPreviousData: true },
  );
  if (!isDrawing && !isClosed) return null;
  return (
    <section className="stack card">
      <div className="row spread">
        <h2>{t("title")}</h2>
        <button type="button" className="small" onClick={() => setView({ shape: [], isDrawing: false })}>
          {t("clear")}
        </button>
      </div>
      {isDrawing && <p className="hint">{t("how")}</p>}
      {isClosed &&
        (totals && !error ? (
          <Headline totals={totals} isComplete={source.summary.isComplete} />
        ) : (
          <Waiting error={error} />
        ))}
      {isClosed && totals?.severeInterval && <p className="hint">{t("cautious")}</p>}
    </section>
  );
}
