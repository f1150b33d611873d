"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ComparisonRequest, ModelComparison } from "@/lib/estimate/learned/comparison-request";
import type { JobView } from "@/lib/server/jobs/job";
import { request, useResource } from "../api/request";
import { eventUrl, IDLE_POLL_MS, useEvent } from "../api/use-event";
import { BUSY_POLL_MS, isUnfinished } from "../api/use-job";
import { Select } from "../controls/Fields";
import { JobStatus } from "../controls/JobStatus";
import { Waiting } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { ComparisonForm } from "./ComparisonForm";
import { Results } from "./Results";
import "./lab.css";

const whileBusy = (jobs: JobView[] | undefined): number => (jobs?.some(isUnfinished) ? BUSY_POLL_MS : IDLE_POLL_MS);

/** The result is large, so it is fetched again only when the job moves on to another learner. */
function useComparison(job: JobView | undefined): ModelComparison | null {
  const url = job ? `/api/jobs/${job.id}?at=${encodeURIComponent(`${job.status} ${job.stage}`)}` : null;
  const { data } = useResource<JobView & { result: ModelComparison | null }>(url, { keepPreviousData: true });
  return data && data.id === job?.id ? data.result : null;
}

export function LabScreen({ eventId }: { eventId: string }): ReactNode {
  const t = useTranslations("lab");
  const { moment } = useFigures();
  const url = `${eventUrl(eventId)}/comparisons`;
  const { data: event } = useEvent(eventId);
  const {
    data: jobs,
    error,
    mutate: reload,
  } = useResource<JobView[]>(url, { refreshInterval: whileBusy, dedupingInterval: 0 });
  const [chosenId, choose] = useState<string>();
  const job = jobs?.find(({ id }) => id === chosenId) ?? jobs?.[0];
  const comparison = useComparison(job);

  async function start(asked: ComparisonRequest): Promise<void> {
    await request("POST", url, asked);
    choose(undefined);
    await reload();
  }

  return (
    <main className="page lab">
      <title>{`${t("title")} · Aftermap`}</title>
      <div className="stack">
        <h1>{t("title")}</h1>
        <p>
          {event?.name} {event?.simulated && <span className="badge simulated">{t("simulated")}</span>}
        </p>
        <p className="hint">{t("purpose")}</p>
      </div>
      {jobs ? <ComparisonForm start={start} isRunning={jobs.some(isUnfinished)} /> : <Waiting error={error} />}
      {jobs?.length === 0 && <p className="card">{t("empty")}</p>}
      {job && jobs && jobs.length > 1 && (
        <Select
          label={t("earlier")}
          value={job.id}
          options={jobs.map(({ id, createdAt }) => [id, moment(createdAt)])}
          onChange={choose}
        />
      )}
      <JobStatus job={job} label={t("comparing")} />
      {job && comparison && comparison.entries.length > 0 && (
        <Results
          key={job.id}
          eventId={eventId}
          job={job}
          comparison={comparison}
          modelOnMap={event?.map?.summary.estimate?.model}
        />
      )}
    </main>
  );
}
