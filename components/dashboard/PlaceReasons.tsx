"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { SEVERE } from "@/lib/damage/grades";
import type { PlaceDetail } from "@/lib/maps/place-detail";
import { sum } from "@/lib/numerics/vectors";
import { useFigures } from "../language/use-figures";

/** In ln g: like a sixth more shaking, and like nearly twice as much. */
const NOTICEABLE = 0.15;
const STRONG = 0.6;

/** Why the estimate is what it is. */
export function PlaceReasons({ place: { nearby, details } }: { place: PlaceDetail }): ReactNode {
  const t = useTranslations("dashboard.reasons");
  const { decimal, share } = useFigures();
  const effect = (push: number): string =>
    t(Math.abs(push) < NOTICEABLE ? "little" : push > 0 ? "raises" : "lowers", {
      much: String(Math.abs(push) > STRONG),
    });
  const isExplained = "pgaG" in details;
  return (
    <section className="stack">
      <h3>{t("title")}</h3>
      <ul className="records">
        {isExplained && <li>{t("shaking", { pga: decimal(details.pgaG, 2) })}</li>}
        <li>
          {t("nearby", {
            metres: nearby.withinM,
            inspected: sum(nearby.inspected),
            severe: sum(nearby.inspected.slice(SEVERE)),
          })}
        </li>
        {isExplained && (
          <>
            <li>{t("surroundings", { effect: effect(details.nearby) })}</li>
            <li>{t("traits", { effect: effect(details.traits) })}</li>
            <li>{t("range", { low: share(details.severeLow), high: share(details.severeHigh) })}</li>
          </>
        )}
      </ul>
    </section>
  );
}
