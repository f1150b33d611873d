"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { TokenView } from "@/lib/server/accounts/api-tokens";
import type { Role } from "@/lib/server/accounts/roles";
import { request, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { Input, Select } from "../controls/Fields";
import { Problem, Waiting } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { Form } from "./Form";
import { RoleSelect } from "./RoleSelect";
import { ShownOnce } from "./ShownOnce";

const TOKENS_URL = "/api/account/tokens";
const LIFETIMES_DAYS = [30, 90, 365, 0];

export function ApiTokens(): ReactNode {
  const t = useTranslations("accounts");
  const { moment } = useFigures();
  const { data: tokens, error, mutate } = useResource<TokenView[]>(TOKENS_URL);
  const [role, setRole] = useState<Role>("viewer");
  const [days, setDays] = useState("90");
  const [made, setMade] = useState<TokenView & { token: string }>();
  async function create({ name }: Record<string, string>): Promise<void> {
    setMade(await request("POST", TOKENS_URL, { name, role, days: Number(days) || undefined }));
    await mutate();
  }
  const revoke = useAction((id: string) => request("DELETE", `${TOKENS_URL}/${id}`).then(() => mutate()));
  return (
    <section className="stack card">
      <h2>{t("tokens.title")}</h2>
      <p className="hint">
        {t.rich("tokens.text", {
          code: (words) => <code>{words}</code>,
          link: (words) => <a href="/api/openapi.json">{words}</a>,
        })}
      </p>
      <Form button={t("tokens.button")} send={create}>
        <Input label={t("tokens.name")} name="name" required maxLength={200} />
        <RoleSelect value={role} onChange={setRole} />
        <Select
          label={t("tokens.lifetime")}
          value={days}
          options={LIFETIMES_DAYS.map((count) => [String(count), t("tokens.days", { count })])}
          onChange={setDays}
        />
      </Form>
      {made && tokens?.some(({ id }) => id === made.id) && (
        <ShownOnce key={made.id} label={t("tokens.made", { name: made.name })} secret={made.token} />
      )}
      <Problem message={revoke.error} />
      {!tokens && <Waiting error={error} />}
      {tokens?.length === 0 && <p className="hint">{t("tokens.none")}</p>}
      <ul className="plain entries">
        {tokens?.map(({ id, name, role, expiresAt, lastUsedAt }) => (
          <li key={id}>
            <div>
              <strong>{name}</strong> <span className="badge">{t(`roles.${role}`)}</span>
              <p className="hint">
                {expiresAt ? t("until", { time: moment(expiresAt) }) : t("tokens.days", { count: 0 })} ·{" "}
                {lastUsedAt ? t("tokens.used", { time: moment(lastUsedAt) }) : t("tokens.unused")}
              </p>
            </div>
            <button
              type="button"
              className="small danger"
              onClick={() => confirm(t("tokens.confirm", { name })) && revoke.run(id)}
            >
              {t("tokens.revoke")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
