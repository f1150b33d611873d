"use client";
import Link from "next/link";
import { useParams, usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { useRole } from "../accounts/role";
import { LanguageSwitch } from "../language/LanguageSwitch";
import { Brand } from "./Brand";

export function Header(): ReactNode {
  const t = useTranslations("common.navigation");
  const accounts = useTranslations("accounts");
  const { isAdmin } = useRole();
  const path = usePathname();
  const { eventId } = useParams<{ eventId?: string }>();
  const links = [
    ["/events", t("events")],
    ...(eventId
      ? [
          [`/events/${eventId}`, t("map")],
          [`/events/${eventId}/lab`, t("lab")],
        ]
      : []),
    ["/buildings", t("buildings")],
    ["/structures", t("structures")],
    ...(isAdmin ? [["/admin", accounts("admin.title")]] : []),
  ];
  const current = links.findLast(([href]) => path.startsWith(href));
  return (
    <header className="header">
      <Link href="/" prefetch={false}>
        <Brand />
      </Link>
      <nav aria-label={t("label")}>
        {links.map((link) => (
          <Link key={link[0]} href={link[0]} prefetch={false} aria-current={link === current ? "page" : undefined}>
            {link[1]}
          </Link>
        ))}
      </nav>
      <div className="row own">
        <Link href="/account" prefetch={false} aria-current={path === "/account" ? "page" : undefined}>
          {accounts("account")}
        </Link>
        <LanguageSwitch />
      </div>
    </header>
  );
}
