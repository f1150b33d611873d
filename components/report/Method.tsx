"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ModelName } from "@/lib/learning/model-names";
import type { MapSummary, ShockView } from "@/lib/maps/map-data";
import { sum } from "@/lib/numerics/vectors";
import { useFigures } from "../language/use-figures";

export function Method({ summary, shocks = [] }: { summary: MapSummary; shocks: ShockView[] | undefined }): ReactNode {
  const t = useTranslations("report.method");
  const common = useTranslations("common");
  const { decimal, moment } = useFigures();
  const { estimate, totals, imagery, blocks, isComplete } = summary;
  const fromAbove = sum(imagery) + sum(blocks);
  return (
    <section className="stack report-method">
      <h2>{t("title")}</h2>
      <p>
        {t("counted")} {estimate && t(estimate.model === "fusion" ? "fusion" : "learned")}
      </p>
      <dl className="facts">
        {shocks.map(({ number, origin, stations }) => (
          <div key={number}>
            <dt>{t("shock", { number })}</dt>
            <dd>
              {origin && `${t("magnitude", { magnitude: decimal(origin.magnitude, 1) })} `}
              {t("stations", { used: stations.filter(({ isUsed }) => isUsed).length, all: stations.length })}
            </dd>
          </div>
        ))}
        <div>
          <dt>{t("buildings")}</dt>
          <dd>
            {t(isComplete ? "complete" : "incomplete", { listed: totals.buildings, inspected: sum(totals.inspected) })}
          </dd>
        </div>
        {fromAbove > 0 && (
          <div>
            <dt>{t("otherEvidence")}</dt>
            <dd>{t("imagery", { points: sum(imagery), blocks: sum(blocks) })}</dd>
          </div>
        )}
        {estimate && (
          <div>
            <dt>{t("estimate")}</dt>
            <dd>
              {common(`models.${estimate.model as ModelName}`)}, {moment(estimate.madeAt)}
            </dd>
          </div>
        )}
      </dl>
      {estimate && <p className="report-warning">{t("notOfficial")}</p>}
    </section>
  );
}
