"use client";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { EventView } from "@/lib/server/events/event-service";
import { useRole } from "../accounts/role";
import { request, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { eventUrl } from "../api/use-event";
import { Input } from "../controls/Fields";
import { Problem, Waiting } from "../controls/Notice";
import { Headline } from "../dashboard/Headline";
import { Caveats } from "../dashboard/Reliability";
import { useFigures } from "../language/use-figures";

function NewEvent(): ReactNode {
  const t = useTranslations("events");
  const router = useRouter();
  const [name, setName] = useState("");
  const create = useAction(async () =>
    router.push(`/events/${(await request<EventView>("POST", "/api/events", { name })).id}?tab=data`),
  );
  return (
    <form className="stack card" action={create.run}>
      <h2>{t("new")}</h2>
      <Input
        label={t("name")}
        hint={t("nameHint")}
        required
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Problem message={create.error} />
      <button type="submit" className="primary" disabled={create.isBusy}>
        {t("create")}
      </button>
    </form>
  );
}

function EventCard({
  event: { id, name, simulated, map },
  onChange,
}: {
  event: EventView;
  onChange(): Promise<unknown>;
}): ReactNode {
  const t = useTranslations("events");
  const dashboard = useTranslations("dashboard");
  const { moment } = useFigures();
  const { isAnalyst, isAdmin } = useRole();
  const change = useAction((method: string, body?: object) => request(method, eventUrl(id), body).then(onChange));
  const rename = (): unknown => {
    const next = prompt(t("name"), name);
    return next && change.run("PATCH", { name: next });
  };
  return (
    <article className="stack card">
      <h2>
        <Link href={`/events/${id}`} prefetch={false}>
          {name}
        </Link>{" "}
        {simulated && <span className="badge simulated">{dashboard("simulated")}</span>}
      </h2>
      {map && <Caveats summary={map.summary} />}
      {map ? <Headline totals={map.summary.totals} isComplete={map.summary.isComplete} /> : <p>{t("noData")}</p>}
      {map && <p className="hint">{dashboard("updated", { time: moment(map.createdAt) })}</p>}
      <Problem message={change.error} />
      <div className="row">
        {isAnalyst && (
          <button type="button" className="small" onClick={rename}>
            {t("rename")}
          </button>
        )}
        {isAdmin && (
          <button
            type="button"
            className="small danger"
            onClick={() => confirm(t("confirmDelete", { name })) && change.run("DELETE")}
          >
            {t("delete")}
          </button>
        )}
      </div>
    </article>
  );
}

export function EventList(): ReactNode {
  const t = useTranslations("events");
  const { isAnalyst } = useRole();
  const { data: events, error, mutate } = useResource<EventView[]>("/api/events");
  return (
    <main className="page">
      <h1>{t("title")}</h1>
      {events?.length === 0 && <p>{t(isAnalyst ? "none" : "noneForViewer")}</p>}
      <div className="columns">
        {isAnalyst && <NewEvent />}
        {events ? (
          events.map((event) => <EventCard key={event.id} event={event} onChange={() => mutate()} />)
        ) : (
          <Waiting error={error} />
        )}
      </div>
    </main>
  );
}
