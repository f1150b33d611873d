"use client";
import { type ReactNode, useEffect } from "react";
import type { SWRResponse } from "swr";
import { useTranslations } from "use-intl";
import { GRADES } from "@/lib/damage/grades";
import { GRADE_COLOURS } from "@/lib/damage/palette";
import type { MapSummary } from "@/lib/maps/map-data";
import type { PlaceDetail } from "@/lib/maps/place-detail";
import { MARKS } from "@/lib/tiles/marks";
import { Notice, Waiting } from "../controls/Notice";
import { Swatch } from "../controls/Swatch";
import { useFigures } from "../language/use-figures";
import { PlaceHistory, PlaceStations, PlaceTraits } from "./PlaceFacts";
import { PlaceReasons } from "./PlaceReasons";
import { setView } from "./view";

function Chances({ probabilities, caption }: { probabilities: number[]; caption: string }): ReactNode {
  const common = useTranslations("common");
  const { share } = useFigures();
  return (
    <table className="chances">
      <caption>{caption}</caption>
      <tbody>
        {GRADES.map((name, grade) => (
          <tr key={name}>
            <th scope="row">{common(`grades.${name}`)}</th>
            <td>
              <span style={{ width: `${100 * probabilities[grade]}%`, background: GRADE_COLOURS[grade] }} />
            </td>
            <td className="number">{share(probabilities[grade])}</td>
          </tr>
        )).reverse()}
      </tbody>
    </table>
  );
}

function Place({ place, summary }: { place: PlaceDetail; summary: MapSummary }): ReactNode {
  const t = useTranslations("dashboard.place");
  const common = useTranslations("common");
  const ifDamaged = summary.estimate?.ifDamaged ?? false;
  const shown = MARKS.flatMap((mark) => (place.grades[mark] === null ? [] : { mark, grade: place.grades[mark] }));
  return (
    <>
      <h2>{t(place.kind, { id: place.id })}</h2>
      {shown.map(({ mark, grade }) => (
        <p key={mark} className="verdict">
          <Swatch mark={mark} grade={grade} /> <b>{common(`grades.${GRADES[grade]}`)}</b>
          <span className="hint">{t(`sources.${mark === "estimate" && ifDamaged ? "ifDamaged" : mark}`)}</span>
        </p>
      ))}
      {shown.length === 0 && <p>{t("unknown")}</p>}
      {place.needsRevisit && <Notice tone="warning">{t("revisit")}</Notice>}
      {place.probabilities && (
        <Chances probabilities={place.probabilities} caption={t(ifDamaged ? "chancesIfDamaged" : "chances")} />
      )}
      {place.probabilities && <PlaceReasons place={place} />}
      {place.others.length > 0 && (
        <p className="row hint">
          {t("others", { count: place.otherCount })}
          {place.others.map(({ key, id }) => (
            <button key={key} type="button" className="quiet" onClick={() => setView({ placeKey: key })}>
              {id}
            </button>
          ))}
        </p>
      )}
      <PlaceHistory place={place} />
      <PlaceTraits place={place} />
      <PlaceStations place={place} />
    </>
  );
}

export function PlacePanel({
  place: { data, error, isLoading },
  summary,
}: {
  place: SWRResponse<PlaceDetail, Error>;
  summary: MapSummary;
}): ReactNode {
  const t = useTranslations("dashboard.place");
  // A tile names a place by its number, which means another building once a file is withdrawn. Its key lasts.
  const key = isLoading || error ? null : data?.key;
  useEffect(() => {
    if (key) setView({ placeKey: key });
  }, [key]);
  return (
    <>
      <button type="button" className="quiet" onClick={() => setView({ placeKey: null })}>
        ← {t("back")}
      </button>
      {data && !error ? <Place place={data} summary={summary} /> : <Waiting error={error} />}
    </>
  );
}
