"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Assessment } from "@/lib/structures/assessment";
import { spanText } from "@/lib/structures/storeys/weak-storeys";
import { Chart } from "../controls/Chart";
import { Notice } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { wholeOnly } from "./axes";
import { Elevation } from "./Elevation";
import { FAINT_INK, INK } from "./inks";
import { Download, Figures } from "./Results";
import { useTerm } from "./states";

function Verdict({
  assessment: { status, failedAtS, storeys, stateNames, weakStoreys },
}: {
  assessment: Assessment;
}): ReactNode {
  const t = useTranslations("structures.response");
  const term = useTerm();
  const { decimal } = useFigures();
  const worst = storeys.reduce((most, storey) => (storey.peakDriftRatio > most.peakDriftRatio ? storey : most));
  return (
    <>
      {status !== "completed" && (
        <Notice tone="warning">
          <strong>{t(status, { time: decimal(failedAtS ?? 0, 1) })}</strong>
        </Notice>
      )}
      <h2>
        {weakStoreys.length > 0
          ? t("weak", {
              count: weakStoreys.length,
              storeys: spanText(weakStoreys),
              state: term(stateNames[worst.state]),
            })
          : t("undamaged")}
      </h2>
      <p>{t("largest", { drift: decimal(100 * worst.peakDriftRatio, 2), storey: storeys.indexOf(worst) + 1 })}</p>
    </>
  );
}

export function ResponseView({ assessment, itemId }: { assessment: Assessment; itemId: string }): ReactNode {
  const t = useTranslations("structures.response");
  const term = useTerm();
  const { count, decimal } = useFigures();
  const { stateNames, limits, traces, records, pgaG } = assessment;
  const storeys = assessment.storeys.map((storey, index) => ({
    ...storey,
    storey: index + 1,
    demand: 100 * storey.peakDriftRatio,
  }));
  const profiles = ["peakDisplacementM", "peakAccelerationG", "dissipatedEnergyKj"] as const;
  return (
    <>
      <Verdict assessment={assessment} />
      <p className="hint">{t("basis", { records: records.join(" + "), pga: decimal(pgaG, 2) })}</p>
      <Elevation
        storeys={storeys}
        stateNames={stateNames}
        thresholds={limits.states.map(({ driftRatio }) => 100 * driftRatio)}
        demandLabel={t("drift")}
        weak={assessment.weakStoreys}
      />
      <div className="columns profiles">
        {profiles.map((profile) => (
          <Chart
            key={profile}
            caption={t(profile)}
            options={(plot) => ({
              height: 220,
              marginLeft: 30,
              x: { label: null, zero: true, ticks: 3, grid: true },
              y: { label: null, tickFormat: wholeOnly, tickSize: 0 },
              marks: [plot.line(storeys, { x: profile, y: "storey", stroke: INK, marker: storeys.length < 15 })],
            })}
          />
        ))}
      </div>
      {traces && (
        <>
          <Chart
            caption={t("roof")}
            options={(plot) => ({
              height: 170,
              marginBottom: 40,
              x: { label: t("time") },
              y: { label: null },
              marks: [
                plot.ruleY([0], { stroke: FAINT_INK }),
                plot.line(traces.roof, { x: "timeS", y: "displacementM", stroke: INK, strokeWidth: 1 }),
              ],
            })}
          />
          <p className="hint">
            {t("energy", {
              input: count(traces.energyKj.input),
              damping: count(traces.energyKj.damping),
              dissipated: count(traces.energyKj.dissipated),
            })}
          </p>
        </>
      )}
      <details>
        <summary>{t("table")}</summary>
        <Figures
          caption={t("table")}
          headings={[t("storey"), t("state"), t("drift"), ...profiles.map((profile) => t(profile))]}
          rows={storeys
            .toReversed()
            .map((row) => [
              row.storey,
              term(stateNames[row.state]),
              decimal(row.demand, 2),
              decimal(row.peakDisplacementM, 3),
              decimal(row.peakAccelerationG, 2),
              count(row.dissipatedEnergyKj),
            ])}
        />
      </details>
      <div>
        <Download itemId={itemId} name="response.csv">
          {t("download")}
        </Download>
      </div>
    </>
  );
}
