"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { IssuedLink, LinkView } from "@/lib/server/accounts/one-time-links";
import type { Role } from "@/lib/server/accounts/roles";
import { request, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { Input } from "../controls/Fields";
import { Problem, Waiting } from "../controls/Notice";
import { useFigures } from "../language/use-figures";
import { Form } from "./Form";
import { RoleSelect } from "./RoleSelect";
import { ShownOnce } from "./ShownOnce";

const INVITATIONS_URL = "/api/invitations";

export function Invitations(): ReactNode {
  const t = useTranslations("accounts");
  const { moment } = useFigures();
  const { data: open, error, mutate } = useResource<LinkView[]>(INVITATIONS_URL);
  const [role, setRole] = useState<Role>("viewer");
  const [made, setMade] = useState<IssuedLink>();
  async function invite({ email }: Record<string, string>): Promise<void> {
    setMade(await request("POST", INVITATIONS_URL, { email, role }));
    await mutate();
  }
  const withdraw = useAction((id: string) => request("DELETE", `${INVITATIONS_URL}/${id}`).then(() => mutate()));
  return (
    <div className="columns">
      <section className="stack card">
        <h2>{t("invitations.new")}</h2>
        <p className="hint">{t("invitations.text")}</p>
        <Form button={t("invitations.button")} send={invite}>
          <Input label={t("email")} name="email" type="email" autoComplete="off" required />
          <RoleSelect value={role} onChange={setRole} />
        </Form>
        {made && open?.some(({ id }) => id === made.id) && (
          <ShownOnce key={made.id} label={t("invitations.made", { email: String(made.email) })} secret={made.url} />
        )}
      </section>
      <section className="stack card">
        <h2>{t("invitations.open")}</h2>
        <Problem message={withdraw.error} />
        {!open && <Waiting error={error} />}
        {open?.length === 0 && <p className="hint">{t("invitations.none")}</p>}
        <ul className="plain entries">
          {open?.map(({ id, email, role, expiresAt }) => (
            <li key={id}>
              <div>
                <strong>{email}</strong> {role && <span className="badge">{t(`roles.${role}`)}</span>}
                <p className="hint">{t("until", { time: moment(expiresAt) })}</p>
              </div>
              <button type="button" className="small danger" onClick={() => withdraw.run(id)}>
                {t("invitations.withdraw")}
              </button>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}
