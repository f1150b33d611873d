"use client";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useMemo } from "react";
import { useTranslations } from "use-intl";
import type { Plan } from "@/lib/server/estimates/plan-inspections.worker";
import type { MapView } from "@/lib/server/events/event-service";
import { useRole } from "../accounts/role";
import { useResource } from "../api/request";
import { eventUrl, useEvent, useEventWork } from "../api/use-event";
import { useJob } from "../api/use-job";
import { JobStatus } from "../controls/JobStatus";
import { Notice, Waiting } from "../controls/Notice";
import { Dashboard, type Tab } from "../dashboard/Dashboard";
import { setView, useView } from "../dashboard/view";
import { EstimateTab } from "../estimate/EstimateTab";
import { walkFeatures } from "../estimate/plan";
import { TeamsTab } from "../estimate/TeamsTab";
import { useStructurePins } from "../structures/use-structure-pins";
import { DataTab } from "../uploads/DataTab";
import { ShareTab } from "./ShareTab";

export function EventScreen({ eventId }: { eventId: string }): ReactNode {
  const t = useTranslations("events");
  const { isAnalyst } = useRole();
  const { data: event, error, mutate: reloadEvent } = useEvent(eventId);
  const { data: work, mutate } = useEventWork(isAnalyst ? eventId : null);
  // Given an argument, `mutate` would store it.
  const reloadWork = (): Promise<unknown> => mutate();
  const router = useRouter();
  const pins = useStructurePins(eventId);
  const mapsUrl = `${eventUrl(eventId)}/maps`;
  const { data: history } = useResource<MapView[]>(event?.map ? `${mapsUrl}?upTo=${event.map.id}` : null, {
    keepPreviousData: true,
  });

  const planning = work?.jobs.find(({ kind }) => kind === "inspections");
  const plan = useJob<Plan>(planning?.status === "done" ? planning.id : null)?.result ?? null;
  const showsWalks = useView((view) => view.tab === "teams");
  const walks = useMemo(() => plan && walkFeatures(plan), [plan]);

  // A job that ends may have published a map, and the next poll is seconds away.
  const finished = work?.jobs.flatMap(({ id, status }) => (status === "done" ? id : [])).join();
  useEffect(() => {
    if (finished) void reloadEvent();
  }, [finished, reloadEvent]);

  if (!event) {
    return (
      <main className="page">
        <Waiting error={error} />
      </main>
    );
  }
  const tabs: Tab[] = work
    ? [
        { id: "data", label: t("tabs.data"), content: <DataTab event={event} work={work} reload={reloadWork} /> },
        {
          id: "estimate",
          label: t("tabs.estimate"),
          content: <EstimateTab event={event} work={work} reload={reloadWork} />,
        },
        {
          id: "teams",
          label: t("tabs.teams"),
          content: <TeamsTab event={event} work={work} reload={reloadWork} job={planning} plan={plan} />,
        },
      ]
    : [];
  return (
    <Dashboard
      name={event.name}
      simulated={event.simulated}
      latest={event.map}
      mapsUrl={mapsUrl}
      history={history}
      pins={pins}
      onPin={(id) => router.push(`/structures/${id}`)}
      walks={showsWalks ? walks : null}
      tabs={[...tabs, { id: "share", label: t("tabs.share"), content: <ShareTab event={event} /> }]}
      status={
        <>
          <title>{`${event.name} · Aftermap`}</title>
          {error && <Notice tone="warning">{t("offline")}</Notice>}
          <JobStatus job={work?.jobs.find(({ kind }) => kind === "demonstration")} label={t("demonstration")} />
          <JobStatus job={work?.jobs.find(({ kind }) => kind === "estimate")} label={t("estimating")} />
        </>
      }
      whenEmpty={
        <>
          <p>{t(isAnalyst ? "empty" : "emptyForViewer")}</p>
          {isAnalyst && (
            <button type="button" className="primary" onClick={() => setView({ tab: "data" })}>
              {t("addFiles")}
            </button>
          )}
        </>
      }
    />
  );
}
