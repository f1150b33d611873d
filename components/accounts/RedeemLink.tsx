"use client";
import Link from "next/link";
import { type ReactNode, useSyncExternalStore } from "react";
import useSWRImmutable from "swr/immutable";
import { useTranslations } from "use-intl";
import type { LinkView } from "@/lib/server/accounts/one-time-links";
import { type RequestError, request } from "../api/request";
import { Input } from "../controls/Fields";
import { Waiting } from "../controls/Notice";
import { Form } from "./Form";
import { NewPassword } from "./NewPassword";

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** The page of a set-up, invitation or reset link, whose token follows the #. */
export function RedeemLink(): ReactNode {
  const t = useTranslations("accounts");
  const token = useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1, 200),
    () => null,
  );
  const { data: link, error } = useSWRImmutable<LinkView, RequestError>(
    token === null ? null : ["one-time link", token],
    () => request<LinkView>("POST", "/api/one-time-links/describe", { token }),
  );
  async function redeem(fields: object): Promise<void> {
    await request("POST", "/api/one-time-links/redeem", { ...fields, token });
    location.replace("/");
  }

  if (error?.status === 410) {
    return (
      <>
        <h1>{t("deadLink.title")}</h1>
        <p>{t("deadLink.text")}</p>
        <Link href="/sign-in" prefetch={false}>
          {t("signIn.title")}
        </Link>
      </>
    );
  }
  if (!link) return <Waiting error={error} />;
  const { purpose, email, role } = link;
  return (
    <>
      <h1>{t(`${purpose}.title`)}</h1>
      <p>{t(`${purpose}.text`)}</p>
      {role && (
        <p>
          <span className="badge">{t(`roles.${role}`)}</span> <span className="hint">{t(`rights.${role}`)}</span>
        </p>
      )}
      <Form key={link.id} button={t(`${purpose}.button`)} send={redeem}>
        {role && <Input label={t("yourName")} name="name" autoComplete="name" required maxLength={200} />}
        <Input
          label={t("email")}
          name="email"
          type="email"
          autoComplete="username"
          required
          readOnly={email !== null}
          defaultValue={email ?? ""}
        />
        <NewPassword name="password" />
      </Form>
    </>
  );
}
