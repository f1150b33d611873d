"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Notice } from "../controls/Notice";
import { AuditLog } from "./AuditLog";
import { Invitations } from "./Invitations";
import { useRole } from "./role";
import { UserList } from "./UserList";
import "./accounts.css";

const PANELS = { users: UserList, invitations: Invitations, audit: AuditLog };
const TABS = Object.keys(PANELS) as (keyof typeof PANELS)[];

export function AdminScreen(): ReactNode {
  const t = useTranslations("accounts");
  const { isAdmin } = useRole();
  const asked = useSearchParams().get("tab");
  const current = TABS.find((tab) => tab === asked) ?? "users";
  const Panel = PANELS[current];
  return (
    <main className="page accounts">
      <h1>{t("admin.title")}</h1>
      {isAdmin ? (
        <>
          <div className="tabs">
            {TABS.map((tab) => (
              <button
                key={tab}
                type="button"
                aria-pressed={tab === current}
                onClick={() => history.replaceState(null, "", `?tab=${tab}`)}
              >
                {t(`${tab}.title`)}
              </button>
            ))}
          </div>
          <Panel />
        </>
      ) : (
        <Notice>{t("admin.adminsOnly")}</Notice>
      )}
    </main>
  );
}
