"use client";
import { type ReactNode, useMemo } from "react";
import { useTranslations } from "use-intl";
import type { PublicEvent } from "@/lib/server/links/link-service";
import { useResource } from "../api/request";
import { Notice, Waiting } from "../controls/Notice";
import { Dashboard } from "../dashboard/Dashboard";
import { LanguageSwitch } from "../language/LanguageSwitch";
import { Brand } from "../shell/Brand";

const POLL_MS = 5000;

function Shown({ token }: { token: string }): ReactNode {
  const t = useTranslations("sharing.public");
  const events = useTranslations("events");
  const url = `/api/public/${encodeURIComponent(token)}`;
  const { data: event, error } = useResource<PublicEvent>(url, { refreshInterval: POLL_MS });
  const showsBuildings = event?.showsBuildings ?? false;
  const publicView = useMemo(() => ({ showsBuildings }), [showsBuildings]);

  if (error?.status === 404) {
    return (
      <main className="page">
        <h1>{t("gone")}</h1>
        <p>{t("goneHint")}</p>
      </main>
    );
  }
  if (!event) {
    return (
      <main className="page">
        <Waiting error={error} />
      </main>
    );
  }
  return (
    <Dashboard
      name={event.name}
      simulated={event.simulated}
      latest={event.map}
      mapsUrl={`${url}/maps`}
      publicView={publicView}
      status={
        <>
          {error && <Notice tone="warning">{events("offline")}</Notice>}
          {event.isPinned && <Notice>{t("pinned")}</Notice>}
          <p className="hint">{t("notOfficial")}</p>
        </>
      }
      whenEmpty={<p>{events("emptyForViewer")}</p>}
    />
  );
}

export function PublicScreen({ token }: { token: string }): ReactNode {
  return (
    <>
      <header className="header spread">
        <Brand />
        <LanguageSwitch />
      </header>
      <Shown token={token} />
    </>
  );
}
