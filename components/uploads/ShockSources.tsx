"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { eventUrl } from "../api/use-event";
import { Input } from "../controls/Fields";
import { JobStatus } from "../controls/JobStatus";
import { Problem } from "../controls/Notice";
import type { WorkProps } from "./DataTab";

const ORIGIN_FIELDS = [
  { name: "lat", min: -90, max: 90 },
  { name: "lon", min: -180, max: 180 },
  { name: "mag", min: 3, max: 9.9 },
  { name: "depth", min: 0, max: 700, defaultValue: 10 },
] as const;

/** A typed epicentre becomes a ShakeMap point source, so it is previewed and withdrawn like any file. */
function epicentreFile(form: FormData): File {
  const origin = Object.fromEntries(ORIGIN_FIELDS.map(({ name }) => [name, Number(form.get(name))]));
  const time = form.get("time") ? `${form.get("time")}:00Z` : undefined;
  const point = {
    type: "Feature",
    properties: {},
    geometry: { type: "Point", coordinates: [origin.lon, origin.lat, origin.depth] },
  };
  return new File(
    [JSON.stringify({ type: "FeatureCollection", metadata: { ...origin, time }, features: [point] })],
    `epicentre-M${origin.mag}.json`,
  );
}

/** The ways to describe a shock with no file at hand. */
export function ShockSources({ event, work, reload, onFile }: WorkProps & { onFile(file: File): void }): ReactNode {
  const t = useTranslations("uploads.sources");
  const load = useAction((form: FormData) =>
    request("POST", `${eventUrl(event.id)}/usgs`, { usgsId: form.get("usgsId") }).then(reload),
  );
  return (
    <div>
      <details>
        <summary>{t("epicentre")}</summary>
        <form className="stack" action={(form) => onFile(epicentreFile(form))}>
          <div className="grade-choices">
            {ORIGIN_FIELDS.map((field) => (
              <Input key={field.name} {...field} label={t(field.name)} type="number" step="any" required />
            ))}
          </div>
          <Input name="time" label={t("time")} hint={t("timeHint")} type="datetime-local" />
          <button type="submit">{t("add")}</button>
        </form>
      </details>
      <details>
        <summary>{t("usgs")}</summary>
        <form className="stack" action={load.run}>
          <Input name="usgsId" label={t("usgsId")} hint={t("usgsHint")} required />
          <button type="submit" disabled={load.isBusy}>
            {t("load")}
          </button>
          <Problem message={load.error} />
          <JobStatus job={work.jobs.find(({ kind }) => kind === "usgs")} label={t("loading")} />
        </form>
      </details>
    </div>
  );
}
