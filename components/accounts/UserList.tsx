"use client";
import { type ReactNode, useState } from "react";
import { useSWRConfig } from "swr";
import { useTranslations } from "use-intl";
import type { IssuedLink } from "@/lib/server/accounts/one-time-links";
import type { Role, User } from "@/lib/server/accounts/roles";
import { request, useResource } from "../api/request";
import { useAction } from "../api/use-action";
import { Problem, Waiting } from "../controls/Notice";
import { RoleSelect } from "./RoleSelect";
import { useUser } from "./role";
import { ShownOnce } from "./ShownOnce";
import { ACCOUNT_URL } from "./SignedIn";

const USERS_URL = "/api/users";

function UserRow({ user: { id, name, email, role } }: { user: User }): ReactNode {
  const t = useTranslations("accounts.users");
  const isReader = useUser().id === id;
  const { mutate } = useSWRConfig();
  const [link, setLink] = useState<IssuedLink>();
  const change = useAction(async (method: string, body?: object) => {
    await request(method, `${USERS_URL}/${id}`, body);
    await Promise.all([mutate(USERS_URL), mutate(ACCOUNT_URL)]);
  });
  const reset = useAction(async () => setLink(await request("POST", `${USERS_URL}/${id}/reset-link`)));
  const setRole = (role: Role): unknown => (!isReader || confirm(t("confirmOwnRole"))) && change.run("PATCH", { role });
  return (
    <li>
      <div>
        <strong>{name}</strong> {isReader && <span className="badge">{t("you")}</span>}
        <p className="hint">{email}</p>
      </div>
      <span className="row">
        <RoleSelect value={role} onChange={setRole} owner={name} />
        <button type="button" className="small" onClick={() => reset.run()}>
          {t("reset")}
        </button>
        <button
          type="button"
          className="small danger"
          onClick={() => confirm(t("confirmRemove", { name })) && change.run("DELETE")}
        >
          {t("remove")}
        </button>
      </span>
      <Problem message={change.error ?? reset.error} />
      {link && <ShownOnce key={link.id} label={t("resetLink", { email })} secret={link.url} />}
    </li>
  );
}

export function UserList(): ReactNode {
  const { data: users, error } = useResource<User[]>(USERS_URL);
  if (!users) return <Waiting error={error} />;
  return (
    <ul className="plain entries card">
      {users.map((user) => (
        <UserRow key={user.id} user={user} />
      ))}
    </ul>
  );
}
