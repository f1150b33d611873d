"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { isAtLeast, ROLES, type Role } from "@/lib/server/accounts/roles";
import { Select } from "../controls/Fields";
import { useUser } from "./role";

interface Props {
  value: Role;
  onChange(role: Role): void;
  /** In a list, whose role this is. */
  owner?: string;
}

/** Offers no role above the reader's own. */
export function RoleSelect({ value, onChange, owner }: Props): ReactNode {
  const t = useTranslations("accounts");
  const reader = useUser();
  return (
    <Select
      label={owner ? t("roleOf", { name: owner }) : t("role")}
      hidesLabel={Boolean(owner)}
      hint={owner ? undefined : t(`rights.${value}`)}
      value={value}
      options={ROLES.filter((role) => isAtLeast(reader.role, role)).map((role) => [role, t(`roles.${role}`)])}
      onChange={onChange}
    />
  );
}
