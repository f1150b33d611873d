"use client";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslations } from "use-intl";
import type { PlaceDetail } from "@/lib/maps/place-detail";
import type { MapView } from "@/lib/server/events/event-service";
import { useResource } from "../api/request";
import { Notice } from "../controls/Notice";
import type { MapSource, Scene } from "../map/scene";
import { AreaTable } from "./AreaTable";
import { EstimateStepper } from "./EstimateStepper";
import { MapPane } from "./MapPane";
import { Overview } from "./Overview";
import { PlacePanel } from "./PlacePanel";
import { ShapeTotals } from "./ShapeTotals";
import { followAddressBar, setView, useView } from "./view";
import "./dashboard.css";

export interface Tab {
  id: string;
  label: string;
  content: ReactNode;
}

export interface DashboardProps {
  name: string;
  simulated: boolean;
  latest: MapView | null;
  /** Each map version is under this path. */
  mapsUrl: string;
  /** The maps of earlier estimates, oldest first. */
  history?: MapView[];
  publicView?: MapSource["publicView"];
  /** Beside the overview and the areas. */
  tabs?: Tab[];
  /** Above the tabs, whichever is open. */
  status?: ReactNode;
  /** Shown while the event has no map. */
  whenEmpty?: ReactNode;
  walks?: Scene["walks"];
  pins?: Scene["pins"];
  onPin?(id: string): void;
}

export function Dashboard({
  name,
  simulated,
  latest,
  mapsUrl,
  history = [],
  publicView,
  tabs = [],
  status,
  whenEmpty,
  walks,
  pins,
  onPin,
}: DashboardProps): ReactNode {
  const t = useTranslations("dashboard");
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    setReady(true);
    return followAddressBar();
  }, []);
  const tab = useView((view) => view.tab);
  const mapId = useView((view) => view.mapId);
  const placeKey = useView((view) => view.placeKey);

  const map = history.find(({ id }) => id === mapId) ?? latest;
  const before = history.findLast(({ createdAt }) => map !== null && createdAt < map.createdAt);
  const url = map && `${mapsUrl}/${map.id}`;
  const source = map && url ? { url, summary: map.summary, publicView } : null;
  const place = useResource<PlaceDetail>(url && placeKey && `${url}/places/${encodeURIComponent(placeKey)}`, {
    shouldRetryOnError: false,
    keepPreviousData: true,
  });

  const allTabs: Tab[] = [
    {
      id: "overview",
      label: t("tabs.overview"),
      content:
        map && source ? (
          <>
            <ShapeTotals source={source} />
            <Overview map={map} source={source} before={before} />
            <EstimateStepper history={history} shown={map} latest={latest} />
          </>
        ) : (
          whenEmpty
        ),
    },
    {
      id: "areas",
      label: t("tabs.areas"),
      content: source ? <AreaTable source={source} beforeUrl={before && `${mapsUrl}/${before.id}`} /> : whenEmpty,
    },
    ...tabs,
  ];
  const showsPlace = placeKey !== null && source !== null;
  const open = allTabs.find(({ id }) => id === tab) ?? allTabs[0];

  return (
    <main className="dashboard">
      <div className="panel">
        <div className="stack panel-head">
          <h1>
            {name} {simulated && <span className="badge simulated">{t("simulated")}</span>}
          </h1>
          {status}
          {map !== latest && (
            <Notice tone="warning">
              {t("history.earlier")}{" "}
              <button type="button" className="quiet" onClick={() => setView({ mapId: null })}>
                {t("history.toLatest")}
              </button>
            </Notice>
          )}
        </div>
        <nav className="tabs" aria-label={t("tabs.label")}>
          {allTabs.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === open.id && !placeKey}
              onClick={() => setView({ tab: id, placeKey: null })}
            >
              {label}
            </button>
          ))}
        </nav>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
        <section className="stack panel-body" aria-label={open.label} tabIndex={0}>
          {showsPlace && <PlacePanel place={place} summary={source.summary} />}
          {/* Hidden and not removed, so that a look at a building loses nothing typed. */}
          <div className="tab-content" hidden={showsPlace}>
            {isReady && open.content}
          </div>
        </section>
      </div>
      {isReady && (
        <MapPane
          source={source}
          simulated={simulated}
          place={placeKey && !place.error ? place.data : undefined}
          walks={walks}
          pins={pins}
          onPin={onPin}
        />
      )}
    </main>
  );
}
