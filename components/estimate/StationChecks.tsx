"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { EstimateSettings } from "@/lib/estimate/settings";
import type { ShockView } from "@/lib/maps/map-data";
import { useResource } from "../api/request";
import { Check, toggled } from "../controls/Fields";
import { setView } from "../dashboard/view";
import { Sentence } from "../language/Sentence";

type Restored = EstimateSettings["restoredStations"];

/** The stations that the checks left out, each with its reason and a way to keep it after all. */
export function StationChecks({
  mapUrl,
  restored,
  onChange,
}: {
  mapUrl: string;
  restored: Restored;
  onChange(restored: Restored): void;
}): ReactNode {
  const t = useTranslations("estimate.stations");
  const { data: shocks = [] } = useResource<ShockView[]>(`${mapUrl}/shocks`, { keepPreviousData: true });
  return shocks.map(({ number, stations }) => {
    const flagged = stations.filter(({ flag }) => flag);
    const kept = restored[number] ?? [];
    const title = t("title", { number, stations: stations.length, flagged: flagged.length });
    if (flagged.length === 0)
      return (
        <p key={number} className="hint">
          {title}
        </p>
      );
    return (
      <details key={number}>
        <summary>{title}</summary>
        <ul className="stack plain">
          {flagged.map(({ code, lon, lat, flag }) => (
            <li key={`${code}/${lon}/${lat}`}>
              <div className="row spread">
                <Check
                  label={t("keep", { code })}
                  checked={kept.includes(code)}
                  onChange={() => onChange({ ...restored, [number]: toggled(kept, code) })}
                />
                <button
                  type="button"
                  className="quiet"
                  onClick={() => setView({ destination: { centre: [lon, lat], zoom: 11 } })}
                >
                  {t("show")}
                </button>
              </div>
              <p className="hint">
                <Sentence text={flag ?? ""} />
              </p>
            </li>
          ))}
        </ul>
      </details>
    );
  });
}
