"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { ESTIMATE_MODELS, type EstimateSettings } from "@/lib/estimate/settings";
import type { EstimateSummary } from "@/lib/maps/map-data";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { eventUrl } from "../api/use-event";
import { Check, Input, Select } from "../controls/Fields";
import { Problem } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import type { WorkProps } from "../uploads/DataTab";
import { FragilityEditor } from "./FragilityEditor";
import { StationChecks } from "./StationChecks";

function ScoreTable({ estimate: { model, madeAt, score } }: { estimate: EstimateSummary }): ReactNode {
  const t = useTranslations("estimate");
  const common = useTranslations("common");
  const { decimal, moment, count } = useFigures();
  return (
    <section className="stack">
      <h2>{t("current")}</h2>
      <p className="hint">
        {common(`models.${model as EstimateSettings["model"]}`)} · {moment(madeAt)}
      </p>
      {score ? (
        <table>
          <caption>{t("score.caption", { buildings: count(score.buildings), source: score.source })}</caption>
          <thead>
            <tr>
              <td />
              <th scope="col" className="number">
                {t("score.accuracy")}
              </th>
              <th scope="col" className="number">
                {t("score.logLoss")}
              </th>
            </tr>
          </thead>
          <tbody>
            {(["model", "baseline"] as const).map((row) => (
              <tr key={row}>
                <th scope="row">{t(`score.${row}`)}</th>
                <td className="number">{decimal(score[row].accuracy, 3)}</td>
                <td className="number">{decimal(score[row].logLoss, 3)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p>{t("score.none")}</p>
      )}
    </section>
  );
}

export function EstimateTab({ event, work, reload }: WorkProps): ReactNode {
  const t = useTranslations("estimate");
  const common = useTranslations("common");
  const [changes, setChanges] = useState<Partial<EstimateSettings>>({});
  const settings = { ...work.settings, ...changes };
  const change = (more: Partial<EstimateSettings>): void => setChanges({ ...changes, ...more });
  const start = useAction(() => request("POST", `${eventUrl(event.id)}/estimates`, changes).then(reload));
  const estimate = event.map?.summary.estimate;
  return (
    <>
      {estimate && <ScoreTable estimate={estimate} />}
      <form
        className="stack"
        onSubmit={(submission) => {
          submission.preventDefault();
          void start.run();
        }}
      >
        <h2>{t("settings")}</h2>
        <p className="hint">{t("automatic")}</p>
        <Select
          label={t("model")}
          hint={t(settings.model === "fusion" ? "fusionHint" : "learnerHint")}
          value={settings.model}
          options={ESTIMATE_MODELS.map((model) => [model, common(`models.${model}`)])}
          onChange={(model) => change({ model })}
        />
        {settings.model !== "fusion" && (
          <Check
            label={t("asPublished")}
            hint={t("asPublishedHint")}
            checked={settings.asPublished}
            onChange={(asPublished) => change({ asPublished })}
          />
        )}
        <Input
          label={t("seed")}
          type="number"
          min={0}
          required
          defaultValue={settings.seed}
          onChange={({ target }) => change({ seed: target.valueAsNumber })}
        />
        {event.map && (
          <StationChecks
            mapUrl={`${eventUrl(event.id)}/maps/${event.map.id}`}
            restored={settings.restoredStations}
            onChange={(restoredStations) => change({ restoredStations })}
          />
        )}
        {settings.model === "fusion" && (
          <FragilityEditor fragility={settings.fragility} onChange={(fragility) => change({ fragility })} />
        )}
        <Problem message={start.error} />
        <button type="submit" className="primary" disabled={start.isBusy}>
          {t("run")}
        </button>
      </form>
    </>
  );
}
