"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { request } from "../api/request";
import { useAction } from "../api/use-action";
import { Input } from "../controls/Fields";
import { Notice, Problem } from "../controls/Notice";
import { ApiTokens } from "./ApiTokens";
import { Form } from "./Form";
import { NewPassword } from "./NewPassword";
import { useUser } from "./role";
import "./accounts.css";

function ChangePassword(): ReactNode {
  const t = useTranslations("accounts.password");
  const [isChanged, setChanged] = useState(false);
  async function change(fields: object): Promise<void> {
    setChanged(false);
    await request("PUT", "/api/account/password", fields);
    setChanged(true);
  }
  return (
    <section className="stack card">
      <h2>{t("label")}</h2>
      <Form button={t("change")} send={change}>
        <Input label={t("current")} name="currentPassword" type="password" autoComplete="current-password" required />
        <NewPassword name="newPassword" />
      </Form>
      <div role="status">{isChanged && <Notice>{t("changed")}</Notice>}</div>
    </section>
  );
}

export function AccountScreen(): ReactNode {
  const t = useTranslations("accounts");
  const { name, email, role } = useUser();
  const signOut = useAction(() => request("DELETE", "/api/session").then(() => location.assign("/sign-in")));
  return (
    <main className="page accounts">
      <div className="row spread">
        <div>
          <h1>{name}</h1>
          <p>
            {email} <span className="badge">{t(`roles.${role}`)}</span>
          </p>
          <p className="hint">{t(`rights.${role}`)}</p>
        </div>
        <button type="button" onClick={() => signOut.run()}>
          {t("signOut")}
        </button>
      </div>
      <Problem message={signOut.error} />
      <div className="columns">
        <ChangePassword />
        <ApiTokens />
      </div>
    </main>
  );
}
