"use client";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ItemView } from "@/lib/server/structures/items";
import { Waiting } from "../controls/Notice";
import { CalibrationTab } from "./CalibrationTab";
import { FragilityTab } from "./FragilityTab";
import { ModelTab } from "./ModelTab";
import { ShakeTab } from "./ShakeTab";
import { SiteTab } from "./SiteTab";
import { StoreysTab } from "./StoreysTab";
import { StrainsView } from "./StrainsView";
import { useItems } from "./use-items";
import "./structures.css";

const TABS = {
  model: ModelTab,
  shake: ShakeTab,
  site: SiteTab,
  fragility: FragilityTab,
  calibrate: CalibrationTab,
  storeys: StoreysTab,
};
type TabName = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as TabName[];

function StructureTabs({ item }: { item: ItemView }): ReactNode {
  const t = useTranslations("structures.tabs");
  // A tab that has been opened stays mounted, so that its form and its running job survive a look at another.
  const [opened, setOpened] = useState<TabName[]>(["model"]);
  return (
    <>
      <div className="tabs">
        {TAB_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === opened[0]}
            onClick={() => setOpened([...new Set([name, ...opened])])}
          >
            {t(name)}
          </button>
        ))}
      </div>
      {TAB_NAMES.filter((name) => opened.includes(name)).map((name) => {
        const Tab = TABS[name];
        return (
          <div key={name} hidden={name !== opened[0]}>
            <Tab item={item} />
          </div>
        );
      })}
    </>
  );
}

const VIEWS = { structure: StructureTabs, runs: FragilityTab, strains: StrainsView, storeys: StoreysTab };

export function ItemScreen({ itemId }: { itemId: string }): ReactNode {
  const t = useTranslations("structures");
  const { data: items, error } = useItems();
  const item = items?.find(({ id, kind }) => id === itemId && kind in VIEWS);
  const View = item && VIEWS[item.kind as keyof typeof VIEWS];
  return (
    <main className="page structures">
      <title>{`${item?.name ?? t("title")} · Aftermap`}</title>
      <Link href="/structures" prefetch={false}>
        {t("back")}
      </Link>
      {items ? <h1>{item?.name ?? t("missing")}</h1> : <Waiting error={error} />}
      {item && View && <View item={item} />}
    </main>
  );
}
