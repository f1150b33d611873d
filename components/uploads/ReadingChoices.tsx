"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { FILE_KINDS, PGA_UNITS, type ReadOptions } from "@/lib/formats/reading";
import type { Preview } from "@/lib/server/uploads/preview";
import { Check, Input, Select } from "../controls/Fields";

interface Props {
  /** Null if the file could not be read. */
  preview: Preview | null;
  options: ReadOptions;
  needs: keyof ReadOptions | undefined;
  onChange(options: ReadOptions): void;
}

type Choice = "kind" | "gradeField" | "idField" | "dateField" | "dateOrder" | "pgaUnit" | "polygons";

/** Everything about how a file is read. It opens by itself when a choice is needed. */
export function ReadingChoices({ preview, options, needs, onChange }: Props): ReactNode {
  const t = useTranslations("uploads.choices");
  const uploads = useTranslations("uploads");
  const [draft, setDraft] = useState(options);
  const buildings = preview?.buildings;
  const fields = buildings?.fields.map((field) => [field, field] as const);
  const asked = [needs, ...(buildings?.needs ?? [])].filter((need) => need && need !== "labels");

  const choice = (name: Choice, choices: readonly (readonly [string, string])[], found?: string | null): ReactNode => (
    <Select
      label={t(name)}
      value={draft[name] ?? ""}
      options={[["", found ? t("found", { value: found }) : t("automatic")], ...choices]}
      onChange={(value) => setDraft({ ...draft, [name]: value || undefined })}
    />
  );
  const typed = (name: "crs" | "gradeField" | "idField" | "dateField", hint?: string): ReactNode => (
    <Input
      label={t(name)}
      hint={hint}
      value={draft[name] ?? ""}
      onChange={({ target }) => setDraft({ ...draft, [name]: target.value || undefined })}
    />
  );
  const field = (name: "gradeField" | "idField" | "dateField"): ReactNode =>
    fields ? choice(name, fields, buildings?.[name]) : (needs === name || options[name]) && typed(name);

  return (
    <details open={!preview || asked.length > 0}>
      <summary>{t("title")}</summary>
      <div className="stack">
        {choice(
          "kind",
          FILE_KINDS.map((kind) => [kind, uploads(`kinds.${kind}`)]),
          preview && uploads(`kinds.${preview.kind}`),
        )}
        {preview?.kind !== "survey" && field("gradeField")}
        {field("idField")}
        {field("dateField")}
        {(buildings || needs === "dateOrder" || options.dateOrder) &&
          choice("dateOrder", [
            ["day-first", t("dayFirst")],
            ["month-first", t("monthFirst")],
          ])}
        {buildings &&
          choice("polygons", [
            ["buildings", t("footprints")],
            ["blocks", t("blocks")],
          ])}
        {(!preview || preview.kind === "stations") &&
          choice(
            "pgaUnit",
            PGA_UNITS.map((unit) => [unit, unit]),
          )}
        {typed("crs", t("crsHint"))}
        <Check
          label={t("swapAxes")}
          checked={draft.swapAxes ?? false}
          onChange={(swapAxes) => setDraft({ ...draft, swapAxes })}
        />
        <button type="button" onClick={() => onChange(draft)}>
          {t("apply")}
        </button>
      </div>
    </details>
  );
}
