"use client";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ItemView } from "@/lib/server/structures/items";
import { useRole } from "../accounts/role";
import { Input, Select } from "../controls/Fields";
import { FileDrop } from "../controls/FileDrop";
import { Waiting } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { NumberInput, numberIn, WorkForm, WorkStatus } from "./Forms";
import { RecordLibrary } from "./RecordLibrary";
import { RemoveButton } from "./Results";
import { useItems, useItemsOf, useWork } from "./use-items";
import "./structures.css";

const RESULT_TABLES = ["runs", "strains", "storeys"] as const;

function ItemList({ items, describe }: { items: ItemView[]; describe(item: ItemView): string }): ReactNode {
  return (
    <ul className="plain item-list">
      {items.map((item) => (
        <li key={item.id} className="row spread">
          <span>
            {item.kind === "displacements" || item.kind === "pushover" ? (
              item.name
            ) : (
              <Link href={`/structures/${item.id}`} prefetch={false}>
                {item.name}
              </Link>
            )}{" "}
            <span className="hint">{describe(item)}</span>
          </span>
          <RemoveButton itemIds={[item.id]} what={item.name} />
        </li>
      ))}
    </ul>
  );
}

function ShortForm(): ReactNode {
  const t = useTranslations("structures.form");
  const router = useRouter();
  const work = useWork(([id]) => router.push(`/structures/${id}`));
  const submit = (fields: FormData): void =>
    work.analyse({
      task: "regular",
      name: String(fields.get("name")),
      storeyCount: numberIn(fields, "storeyCount"),
      storeyHeightM: numberIn(fields, "storeyHeightM"),
      floorMassT: numberIn(fields, "floorMassT"),
      periodS: numberIn(fields, "periodS"),
      strengthRatio: numberIn(fields, "strengthRatio"),
    });
  return (
    <details>
      <summary>{t("title")}</summary>
      <WorkForm work={work} action={t("create")} onSubmit={submit}>
        <div className="columns narrow">
          <Input label={t("name")} name="name" required maxLength={200} />
          <NumberInput label={t("storeys")} name="storeyCount" defaultValue={20} />
          <NumberInput label={t("height")} name="storeyHeightM" defaultValue={3.2} />
          <NumberInput label={t("mass")} name="floorMassT" defaultValue={800} />
          <NumberInput label={t("period")} name="periodS" defaultValue={2} />
          <NumberInput label={t("strength")} name="strengthRatio" defaultValue={0.12} hint={t("strengthHint")} />
        </div>
      </WorkForm>
    </details>
  );
}

function Models(): ReactNode {
  const t = useTranslations("structures.models");
  const { decimal } = useFigures();
  const structures = useItemsOf("structure");
  const work = useWork();
  return (
    <section className="card stack">
      <h2>{t("title")}</h2>
      {structures.length === 0 && <p className="hint">{t("empty")}</p>}
      <ItemList
        items={structures}
        describe={({ structure }) =>
          t("facts", { storeys: structure?.storeyCount ?? 0, period: decimal(structure?.periodS ?? 0, 2) })
        }
      />
      {useRole().isAnalyst && (
        <>
          <FileDrop
            label={t("drop")}
            hint={t("dropHint")}
            onFiles={(files) => work.send(files, { holds: "structure" })}
          />
          <WorkStatus work={work} />
          <ShortForm />
        </>
      )}
    </section>
  );
}

function OtherSolvers({ items }: { items: ItemView[] }): ReactNode {
  const t = useTranslations("structures.tables");
  const [holds, setHolds] = useState<(typeof RESULT_TABLES)[number]>("runs");
  const work = useWork();
  const tables = items.filter(({ kind }) => [...RESULT_TABLES, "displacements", "pushover"].includes(kind));
  return (
    <section className="card stack">
      <h2>{t("title")}</h2>
      {tables.length === 0 && <p className="hint">{t("empty")}</p>}
      <ItemList items={tables} describe={({ kind }) => t(kind as typeof holds)} />
      {useRole().isAnalyst && (
        <>
          <Select<typeof holds>
            label={t("holds")}
            value={holds}
            options={RESULT_TABLES.map((kind) => [kind, t(kind)])}
            onChange={setHolds}
          />
          <FileDrop label={t("drop")} hint={t(`${holds}Hint`)} onFiles={(files) => work.send(files, { holds })} />
          <WorkStatus work={work} />
        </>
      )}
    </section>
  );
}

export function StructuresScreen(): ReactNode {
  const t = useTranslations("structures");
  const { data: items, error } = useItems();
  return (
    <main className="page structures">
      <title>{`${t("title")} · Aftermap`}</title>
      <h1>{t("title")}</h1>
      <p>{t("introduction")}</p>
      {items ? (
        <div className="columns wide">
          <div className="stack">
            <Models />
            <OtherSolvers items={items} />
          </div>
          <RecordLibrary />
        </div>
      ) : (
        <Waiting error={error} />
      )}
    </main>
  );
}
