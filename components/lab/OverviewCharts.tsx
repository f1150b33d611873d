"use client";
import { memo, type ReactNode } from "react";
import { useTranslations } from "use-intl";
import { type Entry, ranked } from "@/lib/learning/comparison/comparison";
import { Chart } from "../controls/Chart";
import { costs, scoreGaps } from "./plots";
import { useNames } from "./use-names";

export const OverviewCharts = memo(function OverviewCharts({ entries }: { entries: Entry[] }): ReactNode {
  const t = useTranslations("lab");
  const names = useNames();
  const inOrder = ranked(entries);
  const accuracyOf = ({ areas, random }: Entry): number => (areas ?? random).accuracy;
  const scores = inOrder.flatMap((entry, place) =>
    (["areas", "random"] as const).flatMap((test) => {
      const model = `${place + 1}. ${names.model(entry.model)}`;
      return entry[test] ? { model, test: t(`tests.${test}`), score: entry[test].accuracy } : [];
    }),
  );
  const times = inOrder.map((entry) => ({
    x: Math.max(entry.fitSeconds, 0.001),
    y: accuracyOf(entry),
    series: names.model(entry.model),
  }));
  // The baseline is always the first to finish.
  const [baseline] = entries;
  const yLabel = `${t("scores.accuracy")}: ${t(baseline.areas ? "tests.areas" : "tests.random")}`;
  return (
    <div className="columns">
      <Chart caption={t("charts.gaps")} options={scoreGaps(scores, accuracyOf(baseline), t("scores.accuracy"))} />
      <Chart caption={t("charts.costs")} options={costs(times, { x: t("charts.seconds"), y: yLabel })} />
    </div>
  );
});
