"use client";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { GRADES } from "@/lib/damage/grades";
import type { JobView } from "@/lib/server/jobs/job";
import type { FragilityStudy } from "@/lib/structures/fragility/fragility-study";
import { proposedGrades } from "@/lib/structures/fragility/regional-prior";
import { useRole } from "../accounts/role";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { isUnfinished, useJob } from "../api/use-job";
import { Input, Select } from "../controls/Fields";
import { JobStatus } from "../controls/JobStatus";
import { Notice, Problem } from "../controls/Notice";
import { useEventChoice } from "./EventChoice";
import { useTerm } from "./states";
import { itemUrl } from "./use-items";

export function PriorForm({ study, itemId }: { study: FragilityStudy; itemId: string }): ReactNode {
  const t = useTranslations("structures.prior");
  const gradeName = useTranslations("common.grades");
  const term = useTerm();
  const { event, field } = useEventChoice();
  const [grades, setGrades] = useState(proposedGrades(study.curves.length));
  const [started, setStarted] = useState<{ jobId: string; eventId?: string }>();
  const job = useJob(started?.jobId);
  const adopt = useAction(async (fields: FormData) => {
    const { id } = await request<JobView>("POST", `${itemUrl(itemId)}/prior`, {
      eventId: event?.id,
      buildingType: fields.get("type"),
      grades,
    });
    setStarted({ jobId: id, eventId: event?.id });
  });
  if (!useRole().isAnalyst) return null;
  if (study.measure !== "pga") return <p className="hint">{t("needsPga")}</p>;
  return (
    <details>
      <summary>{t("title")}</summary>
      <form
        className="stack"
        onSubmit={(submission) => {
          submission.preventDefault();
          void adopt.run(new FormData(submission.currentTarget));
        }}
      >
        <p className="hint">{t("hint")}</p>
        {study.simulated && event && !event.simulated && <Notice tone="warning">{t("simulated")}</Notice>}
        <div className="columns medium">
          {field}
          <Input label={t("type")} hint={t("typeHint")} name="type" required maxLength={200} />
        </div>
        <fieldset className="columns narrow">
          <legend>{t("mapping")}</legend>
          {study.curves.map(({ name }, index) => (
            <Select
              key={name}
              label={term(name)}
              value={grades[index]}
              options={GRADES.map((grade) => [grade, grade === "none" ? t("unused") : gradeName(grade)])}
              onChange={(grade) => setGrades(grades.with(index, grade))}
            />
          ))}
        </fieldset>
        <div>
          <button type="submit" className="primary" disabled={!event || adopt.isBusy || isUnfinished(job)}>
            {t("adopt")}
          </button>
        </div>
        <Problem message={adopt.error} />
        <JobStatus job={job} label={t("estimating")} />
        {job?.status === "done" && (
          <Notice>
            {t("done")}{" "}
            <Link href={`/events/${started?.eventId}`} prefetch={false}>
              {t("seeMap")}
            </Link>
          </Notice>
        )}
      </form>
    </details>
  );
}
