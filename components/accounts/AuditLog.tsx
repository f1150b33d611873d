"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { AuditPage } from "@/lib/server/accounts/audit-log";
import { useResource } from "../api/request";
import { Waiting } from "../controls/Notice";
import { Sentence } from "../language/Sentence";
import { useFigures } from "../language/use-figures";

interface EntryProps {
  entry: AuditPage["entries"][number];
  onActor(actor: string): void;
}

function Entry({ entry: { at, actor, address, action, request, status, details }, onActor }: EntryProps): ReactNode {
  const t = useTranslations("accounts");
  const { moment } = useFigures();
  const { id, role, apiToken, ...others } = details;
  const notes = [
    ...Object.values(others).filter((text) => text !== actor),
    t.has(`roles.${role}` as "roles.admin") && t(`roles.${role}` as "roles.admin"),
    apiToken && t("audit.byToken", { name: apiToken }),
  ];
  return (
    <li>
      <time className="hint" dateTime={at}>
        {moment(at)}
      </time>
      <div>
        {actor ? (
          <button type="button" className="quiet" title={t("audit.only", { actor })} onClick={() => onActor(actor)}>
            {actor}
          </button>
        ) : (
          t(address ? "audit.visitor" : "audit.commandLine")
        )}
        <p className="hint">{address}</p>
      </div>
      <div>
        <strong>
          <Sentence text={action} />
        </strong>{" "}
        {status >= 400 && <span className="badge refused">{t(status < 500 ? "audit.refused" : "audit.failed")}</span>}{" "}
        {notes.filter(Boolean).join(" · ")}
        <p className="hint">{id && !request.includes(id) && status < 400 ? `${request} → ${id}` : request}</p>
      </div>
    </li>
  );
}

export function AuditLog(): ReactNode {
  const t = useTranslations("accounts.audit");
  // Where each page after the first begins, up to the one on show.
  const [{ actor, starts }, setPlace] = useState<{ actor?: string; starts: number[] }>({ starts: [] });
  const query = new URLSearchParams({ ...(actor && { actor }), ...(starts.length && { before: `${starts.at(-1)}` }) });
  const { data, error } = useResource<AuditPage>(`/api/audit?${query}`, { dedupingInterval: 0 });
  const next = data?.next;
  return (
    <section className="stack card">
      <div className="row spread">
        <p className="hint">{actor ? t("only", { actor }) : t("text")}</p>
        <div className="row">
          {actor && (
            <button type="button" className="small" onClick={() => setPlace({ starts: [] })}>
              {t("everyone")}
            </button>
          )}
          <button
            type="button"
            className="small"
            disabled={starts.length === 0}
            onClick={() => setPlace({ actor, starts: starts.slice(0, -1) })}
          >
            {t("newer")}
          </button>
          <button
            type="button"
            className="small"
            disabled={!next}
            onClick={() => next && setPlace({ actor, starts: [...starts, next] })}
          >
            {t("older")}
          </button>
        </div>
      </div>
      {!data && <Waiting error={error} />}
      <ol className="plain entries audit">
        {data?.entries.map((entry) => (
          <Entry key={entry.id} entry={entry} onActor={(actor) => setPlace({ actor, starts: [] })} />
        ))}
      </ol>
    </section>
  );
}
