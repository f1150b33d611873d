"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ScreeningChoices } from "@/lib/screening/choices";
import { findColumns } from "@/lib/screening/find-columns";
import type { Parameter } from "@/lib/screening/vocabulary";
import { BadValuesCheck, ColumnSelect } from "./StepParts";

export const NO_CHOICES: ScreeningChoices = { columns: {}, badAsMissing: false };

interface Props {
  columns: string[];
  parameters: Parameter[];
  choices: ScreeningChoices;
  onChange(choices: ScreeningChoices): void;
}

/** Which column gives each screening parameter. */
export function ColumnChoices({ columns, parameters, choices, onChange }: Props): ReactNode {
  const t = useTranslations("tables");
  const found = findColumns(columns, choices.columns);
  return (
    <>
      <details>
        <summary>{t("screen.found", { count: parameters.filter((name) => found[name]).length })}</summary>
        <div className="columns narrow">
          <ColumnSelect
            label={t("profile.id")}
            columns={columns}
            none={t("profile.byName")}
            value={choices.id}
            onChange={(id) => onChange({ ...choices, id })}
          />
          {parameters.map((parameter) => (
            <ColumnSelect
              key={parameter}
              label={t(`parameters.${parameter}.name`)}
              columns={columns}
              none={t("screen.noColumn")}
              value={found[parameter]?.name}
              onChange={(name = "") => onChange({ ...choices, columns: { ...choices.columns, [parameter]: name } })}
            />
          ))}
        </div>
      </details>
      <BadValuesCheck
        checked={choices.badAsMissing}
        onChange={(badAsMissing) => onChange({ ...choices, badAsMissing })}
      />
    </>
  );
}
