"use client";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";

export default function NotFound(): ReactNode {
  const t = useTranslations("common");
  return (
    <main className="page">
      <h1>{t("notFound")}</h1>
      <Link href="/">{t("home")}</Link>
    </main>
  );
}
