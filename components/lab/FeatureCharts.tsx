"use client";
import { memo, type ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Comparison } from "@/lib/learning/comparison/comparison";
import { Chart } from "../controls/Chart";
import { correlations, featureBars, inflation } from "./plots";

export const FeatureCharts = memo(function FeatureCharts({ comparison }: { comparison: Comparison }): ReactNode {
  const t = useTranslations("lab.features");
  const { features, collinearity } = comparison;
  const scores = (score: "anovaF" | "mutualInformation"): { name: string; value: number }[] =>
    features.map((feature) => ({ name: feature.name, value: feature[score] ?? 0 }));
  return (
    <section className="card stack">
      <h2>{t("title")}</h2>
      <p className="hint">{t("hint")}</p>
      <div className="columns pairs">
        <Chart caption={t("anovaF")} options={featureBars(scores("anovaF"))} />
        <Chart caption={t("mutualInformation")} options={featureBars(scores("mutualInformation"))} />
        <Chart caption={t("pearson")} options={correlations(collinearity.names, collinearity.pearson)} />
        <Chart caption={t("vif")} options={inflation(collinearity.names, collinearity.vif)} />
      </div>
    </section>
  );
});
