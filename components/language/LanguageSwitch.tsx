"use client";
import type { ReactNode } from "react";
import { useLocale } from "use-intl";
import { LOCALE_COOKIE, LOCALE_NAMES, LOCALES } from "./locales";

const YEAR_S = 31_536_000;

export function LanguageSwitch(): ReactNode {
  const locale = useLocale();
  const other = LOCALES[(LOCALES.indexOf(locale) + 1) % LOCALES.length];
  function change(): void {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which an office network may lack
    document.cookie = `${LOCALE_COOKIE}=${other}; path=/; max-age=${YEAR_S}; samesite=lax`;
    location.reload();
  }
  return (
    <button type="button" className="quiet" lang={other} onClick={change}>
      {LOCALE_NAMES[other]}
    </button>
  );
}
