"use client";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ModelView, TableView } from "@/lib/server/tables/table-service";
import { useRole } from "../accounts/role";
import { request, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { Problem, Waiting } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { AddTable } from "./AddTable";
import { ModelScore } from "./ModelScore";
import { MODELS_URL, TABLES_URL } from "./use-step";
import "./buildings.css";

interface ShelfProps<Item> {
  title: string;
  empty: string;
  url: string;
  children(item: Item): ReactNode;
}

function Shelf<Item extends TableView | ModelView>({ title, empty, url, children }: ShelfProps<Item>): ReactNode {
  const t = useTranslations("tables");
  const { moment } = useFigures();
  const { isAnalyst } = useRole();
  const { data: items, error, mutate } = useResource<Item[]>(url, { dedupingInterval: 0 });
  const remove = useAction((id: string) => request("DELETE", `${url}/${id}`).then(() => mutate()));
  return (
    <section className="stack card">
      <h2>{title}</h2>
      {!items && <Waiting error={error} />}
      {items?.length === 0 && <p className="hint">{empty}</p>}
      <Problem message={remove.error} />
      <ul className="stack plain">
        {items?.map((item) => (
          <li key={item.id} className="shelved">
            <div>
              {children(item)}
              <p className="hint">{moment(item.createdAt)}</p>
            </div>
            {isAnalyst && (
              <button
                type="button"
                className="small danger"
                aria-label={t("deleteNamed", { name: item.name })}
                onClick={() => confirm(t("confirmDelete", { name: item.name })) && remove.run(item.id)}
              >
                {t("delete")}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function BuildingsScreen(): ReactNode {
  const t = useTranslations("tables");
  const { isAnalyst } = useRole();
  return (
    <main className="page buildings">
      <title>{`${t("title")} · Aftermap`}</title>
      <h1>{t("title")}</h1>
      <p className="hint">{t("purpose")}</p>
      <div className="columns">
        <div className="stack">
          <section className="stack card">
            <h2>{t("form.title")}</h2>
            <p>{t("form.purpose")}</p>
            <div className="row">
              <Link className="button primary" href="/buildings/form">
                {t("form.open")}
              </Link>
            </div>
          </section>
          {isAnalyst && <AddTable />}
        </div>
        <div className="stack">
          <Shelf<TableView>
            title={t("tables")}
            empty={t(isAnalyst ? "noTables" : "noTablesForViewer")}
            url={TABLES_URL}
          >
            {({ id, name, simulated }) => (
              <>
                <Link href={`/buildings/${id}`} prefetch={false}>
                  {name}
                </Link>{" "}
                {simulated && <span className="badge simulated">{t("simulated")}</span>}
              </>
            )}
          </Shelf>
          <Shelf<ModelView> title={t("keptModels")} empty={t("noModels")} url={MODELS_URL}>
            {(model) => (
              <>
                <strong>{model.name}</strong>
                <ModelScore model={model} />
              </>
            )}
          </Shelf>
        </div>
      </div>
    </main>
  );
}
