import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { Language } from "@/components/language/Language";
import { chooseLocale, LOCALE_COOKIE } from "@/components/language/locales";
import { english } from "@/messages/en";
import { turkish } from "@/messages/tr";
import "@/components/shell/base.css";
import "@/components/controls/controls.css";

export const metadata: Metadata = { title: { default: "Aftermap", template: "%s · Aftermap" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = chooseLocale((await cookies()).get(LOCALE_COOKIE)?.value, (await headers()).get("accept-language"));
  return (
    <html lang={locale}>
      <body>
        <Language locale={locale} messages={locale === "tr" ? turkish : english}>
          {children}
        </Language>
      </body>
    </html>
  );
}
