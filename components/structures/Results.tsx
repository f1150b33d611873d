"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ItemData, ItemKind, ItemView } from "@/lib/server/structures/items";
import type { ExportName } from "@/lib/server/structures/requests";
import { useRole } from "../accounts/role";
import { useAction } from "../api/use-action";
import { Select } from "../controls/Fields";
import { Notice, Problem, Waiting } from "../controls/Notice";
import { Sentence } from "../language/Sentence";
import { useFigures } from "../language/use-figures";
import { itemUrl, removeItems, useItemData, useItemsOf } from "./use-items";

export function Notes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone="warning">
      {[...new Set(notes)].map((note) => (
        <p key={note}>
          <Sentence text={note} />
        </p>
      ))}
    </Notice>
  );
}

export function SimulatedBadge({ item }: { item: Pick<ItemView, "simulated"> }): ReactNode {
  const t = useTranslations("structures");
  return item.simulated && <span className="badge simulated">{t("simulated")}</span>;
}

export function Download({
  itemId,
  name,
  children,
}: {
  itemId: string;
  name: ExportName;
  children: ReactNode;
}): ReactNode {
  return (
    <a className="button small" href={`${itemUrl(itemId)}/files/${name}`} download>
      {children}
    </a>
  );
}

export function RemoveButton({ itemIds, what }: { itemIds: string[]; what: string }): ReactNode {
  const t = useTranslations("structures");
  const remove = useAction(() => removeItems(itemIds));
  if (!useRole().isAnalyst) return null;
  return (
    <>
      <button
        type="button"
        className="small danger"
        aria-label={t("removeThis", { what })}
        disabled={remove.isBusy}
        onClick={() => window.confirm(t("confirmRemove", { what })) && remove.run()}
      >
        {t("remove")}
      </button>
      <Problem message={remove.error} />
    </>
  );
}

/** The first cell of each row names it, and the others are figures. */
export function Figures({
  caption,
  headings,
  rows,
}: {
  caption: string;
  headings: string[];
  rows: ReactNode[][];
}): ReactNode {
  const numbered = <Item,>(items: Item[]): [number, Item][] => [...items.entries()];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section className="scrolls figures-table" aria-label={caption} tabIndex={0}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {numbered(headings).map(([column, heading]) => (
              <th key={column} scope="col" className={column > 0 ? "number" : undefined}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {numbered(rows).map(([row, [name, ...cells]]) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {numbered(cells).map(([column, cell]) => (
                <td key={column} className="number">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

interface ResultsProps<Kind extends ItemKind> {
  kind: Kind;
  parentId: string;
  eventId?: string;
  /** Says what to do next. */
  whenEmpty: string;
  children(data: ItemData[Kind], item: ItemView): ReactNode;
}

/** The latest analysis of one kind, or an earlier one. */
export function Results<Kind extends ItemKind>({
  kind,
  parentId,
  eventId,
  whenEmpty,
  children,
}: ResultsProps<Kind>): ReactNode {
  const t = useTranslations("structures");
  const { moment } = useFigures();
  const items = useItemsOf(kind)
    .filter((item) => item.parentId === parentId && (!eventId || item.eventId === eventId))
    .reverse();
  // A choice lapses when a newer result arrives.
  const [choice, setChoice] = useState({ id: "", latestId: "" });
  const item = items.find(({ id }) => id === choice.id && choice.latestId === items[0].id) ?? items.at(0);
  const { data, error } = useItemData<Kind>(item?.id);
  if (!item) return <p className="card hint">{whenEmpty}</p>;
  return (
    <section className="card stack" aria-label={t("result")}>
      <div className="row spread">
        <div className="row">
          <Select
            label={t("result")}
            hidesLabel
            value={item.id}
            options={items.map(({ id, name, createdAt }) => [id, `${name} · ${moment(createdAt)}`])}
            onChange={(id) => setChoice({ id, latestId: items[0].id })}
          />
          <SimulatedBadge item={item} />
        </div>
        <RemoveButton itemIds={[item.id]} what={item.name} />
      </div>
      {data ? children(data, item) : <Waiting error={error} />}
    </section>
  );
}
