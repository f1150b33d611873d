"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { GRADES } from "@/lib/damage/grades";
import type { UploadView } from "@/lib/server/events/event-service";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { eventUrl } from "../api/use-event";
import { isUnfinished } from "../api/use-job";
import { JobStatus } from "../controls/JobStatus";
import { Problem } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import type { WorkProps } from "./DataTab";
import { UploadReport } from "./UploadReport";

export function ImportedUpload({
  event,
  work,
  reload,
  upload: { id, fileName, status, preview, decisions },
}: WorkProps & { upload: UploadView }): ReactNode {
  const t = useTranslations("uploads");
  const common = useTranslations("common");
  const { day } = useFigures();
  const url = `${eventUrl(event.id)}/uploads/${id}`;
  const job = work.jobs.find(({ kind, subjectId }) => kind === "import" && subjectId === id);
  const call = useAction((method: string, path: string) => request(method, url + path).then(reload));
  if (!preview || !decisions) return null;

  const { shock, source, surveyDate, listedGrades = GRADES, isComplete } = decisions;
  const facts = [
    (preview.kind === "stations" || preview.kind === "rupture") && t("decisions.shockNumber", { number: shock }),
    preview.kind === "survey" && source && t(`decisions.${source}`),
    preview.kind === "survey" && surveyDate && day(surveyDate),
    listedGrades.length < GRADES.length &&
      t("listsOnly", { grades: listedGrades.map((grade) => common(`grades.${grade}`)).join(", ") }),
    preview.kind === "inventory" && isComplete && t("complete"),
  ].filter(Boolean);
  const isBusy = call.isBusy || isUnfinished(job);
  const isWithdrawn = status === "withdrawn";
  return (
    <article className="stack card upload" aria-label={fileName} data-status={status}>
      <div className="row spread">
        <h3>{fileName}</h3>
        <span className="badge">{isWithdrawn ? t("withdrawn") : t(`kinds.${preview.kind}`)}</span>
      </div>
      {facts.length > 0 && <p className="hint">{facts.join(" · ")}</p>}
      <UploadReport url={url} preview={preview} matched={event.map?.summary.matched[id]} />
      <JobStatus job={job} label={t("updating")} />
      <Problem message={call.error} />
      <div className="row">
        <button
          type="button"
          className="small"
          disabled={isBusy}
          onClick={() => call.run("POST", isWithdrawn ? "/restore" : "/withdraw")}
        >
          {t(isWithdrawn ? "restore" : "withdraw")}
        </button>
        {isWithdrawn && (
          <button
            type="button"
            className="small danger"
            disabled={isBusy}
            onClick={() => confirm(t("confirmDelete", { name: fileName })) && call.run("DELETE", "")}
          >
            {t("delete")}
          </button>
        )}
        <a className="hint" href={`${url}/files/original`}>
          {t("original")}
        </a>
      </div>
    </article>
  );
}
