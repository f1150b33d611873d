"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { request } from "../api/request";
import { Input } from "../controls/Fields";
import { Form } from "./Form";

const code = (words: ReactNode): ReactNode => <code>{words}</code>;

export function SignIn({ next }: { next: string }): ReactNode {
  const t = useTranslations("accounts");
  async function signIn(fields: object): Promise<void> {
    await request("POST", "/api/session", fields);
    // The browser has carried the first address's # through the redirect.
    location.replace(next + location.hash);
  }
  return (
    <>
      <h1>{t("signIn.title")}</h1>
      <Form button={t("signIn.button")} send={signIn}>
        <Input label={t("email")} name="email" type="email" autoComplete="username" required />
        <Input label={t("password.label")} name="password" type="password" autoComplete="current-password" required />
      </Form>
      <p className="hint">{t.rich("signIn.help", { code })}</p>
    </>
  );
}

export function NoAccountYet(): ReactNode {
  const t = useTranslations("accounts.noAccount");
  return (
    <>
      <h1>{t("title")}</h1>
      <p>{t.rich("where", { code })}</p>
      <p className="hint">{t("lost")}</p>
    </>
  );
}
