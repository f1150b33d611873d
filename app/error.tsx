"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";

export default function Failed(): ReactNode {
  const t = useTranslations("common");
  return (
    <main className="page">
      <h1>{t("pageFailed")}</h1>
      <p>
        <button type="button" onClick={() => location.reload()}>
          {t("reload")}
        </button>
      </p>
    </main>
  );
}
