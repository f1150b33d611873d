"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { JobView } from "@/lib/server/jobs/job";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { Sentence } from "../language/Sentence";
import { Problem } from "./Notice";

/** A bar and a cancel button while the job runs, its message if it failed, and nothing once it is done. */
export function JobStatus({ job, label }: { job: JobView | undefined; label: string }): ReactNode {
  const t = useTranslations("common");
  const cancel = useAction(() => request("POST", `/api/jobs/${job?.id}/cancel`));
  if (!job || job.status === "done") return null;
  if (job.status === "failed") return <Problem message={job.failure?.message} />;
  if (job.status === "cancelled") return <p className="hint">{t("cancelled", { job: label })}</p>;
  return (
    <div className="job">
      <label>
        <span>
          {label} <span className="hint">{job.status === "queued" ? t("queued") : <Sentence text={job.stage} />}</span>
        </span>
        <progress value={job.status === "queued" ? undefined : job.progress} />
      </label>
      <button type="button" className="small" disabled={cancel.isBusy} onClick={cancel.run}>
        {t("cancel")}
      </button>
      <Problem message={cancel.error} />
    </div>
  );
}
