"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { GRADES } from "@/lib/damage/grades";
import { boundsOf } from "@/lib/maps/bounds";
import type { PlaceDetail } from "@/lib/maps/place-detail";
import { NEAREST_STATION_COUNT } from "@/lib/shaking/nearest-stations";
import { positionsOf } from "@/lib/shaking/sphere";
import { useFigures } from "../language/use-figures";
import { setView } from "./view";

const KNOWN_TRAITS = [
  "province",
  "district",
  "neighbourhood",
  "building_type",
  "storeys",
  "age",
  "year_built",
  "occupants",
  "vs30",
] as const;

export function PlaceHistory({ place }: { place: PlaceDetail }): ReactNode {
  const t = useTranslations("dashboard.place");
  const common = useTranslations("common");
  const { day } = useFigures();
  return (
    <section className="stack">
      <h3>{t("history")}</h3>
      <ul className="records">
        {place.records.map(({ key, role, label, grade, surveyedAt, fileName }) => (
          <li key={key}>
            {role === "inventory"
              ? t("listed")
              : t("record", {
                  source: common(`marks.${role}`),
                  label,
                  grade: grade === null ? common("notAssessed") : common(`grades.${GRADES[grade]}`),
                })}
            <small className="hint">
              {[surveyedAt !== null && day(surveyedAt), fileName].filter(Boolean).join(" · ")}
            </small>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function PlaceTraits({ place }: { place: PlaceDetail }): ReactNode {
  const t = useTranslations("dashboard.place");
  const nameOf = (trait: string): string => {
    const known = KNOWN_TRAITS.find((name) => name === trait);
    return known ? t(`traits.${known}`) : trait;
  };
  // With a decimal point in any language, since it is pasted into other maps.
  const facts = [
    [t("position"), `${place.lat.toFixed(6)}, ${place.lon.toFixed(6)}`],
    ...place.traits.map(([trait, value]) => [nameOf(trait), value]),
  ];
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PlaceStations({ place }: { place: PlaceDetail }): ReactNode {
  const t = useTranslations("dashboard.place");
  const { decimal, count } = useFigures();
  const { stations } = place;
  const bounds = boundsOf(positionsOf([place, ...stations]));
  if (stations.length === 0 || !bounds) return null;
  return (
    <section className="stack">
      <table>
        <caption>{t("stations", { count: stations.length })}</caption>
        <thead>
          <tr>
            <th scope="col">{t("station")}</th>
            <th scope="col" className="number">
              km
            </th>
            <th scope="col" className="number">
              PGA (gal)
            </th>
          </tr>
        </thead>
        <tbody>
          {stations.map(({ code, distanceKm, pgaGal }) => (
            <tr key={code}>
              <th scope="row">{code}</th>
              <td className="number">{decimal(distanceKm, 1)}</td>
              <td className="number">{count(pgaGal)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {stations.length < NEAREST_STATION_COUNT && <p className="hint">{t("fewStations")}</p>}
      <button type="button" className="quiet" onClick={() => setView({ destination: { bounds } })}>
        {t("showStations")}
      </button>
    </section>
  );
}
