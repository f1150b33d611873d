"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { PASSWORD_LENGTH } from "@/lib/server/accounts/password-length";
import { Check, Input } from "../controls/Fields";

export function NewPassword({ name }: { name: string }): ReactNode {
  const t = useTranslations("accounts.password");
  const [isShown, setShown] = useState(false);
  return (
    <>
      <Input
        label={t("new")}
        hint={t("hint", { length: PASSWORD_LENGTH.min })}
        name={name}
        type={isShown ? "text" : "password"}
        autoComplete="new-password"
        autoCapitalize="off"
        spellCheck={false}
        required
        minLength={PASSWORD_LENGTH.min}
        maxLength={PASSWORD_LENGTH.max}
      />
      <Check label={t("show")} checked={isShown} onChange={setShown} />
    </>
  );
}
