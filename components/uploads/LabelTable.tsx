"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Label } from "@/lib/damage/buildings";
import { GRADES, type Grade, type GradeRange } from "@/lib/damage/grades";
import type { ReadOptions } from "@/lib/formats/reading";
import type { BuildingPreview } from "@/lib/server/uploads/preview";
import { Check, Select } from "../controls/Fields";
import { Swatch } from "../controls/Swatch";
import { Sentence } from "../language/Sentence";
import { useFigures } from "../language/use-figures";

interface RowProps {
  label: Label;
  showsRange: boolean;
  onChange(range: GradeRange | null): void;
}

function LabelRow({ label: { text, count, range, scale }, showsRange, onChange }: RowProps): ReactNode {
  const t = useTranslations("uploads.labels");
  const common = useTranslations("common");
  const figures = useFigures();
  const options = (grades: readonly Grade[]): [Grade, string][] =>
    grades.map((grade) => [grade, common(`grades.${grade}`)]);
  const shown = range ? GRADES.indexOf(range.grade) : undefined;
  const isUnknown = !range && scale === null && text !== "";
  return (
    <tr>
      <th scope="row">
        <Swatch grade={shown} /> {text || t("empty")}
        <small className="hint">
          {t("rows", { count: figures.count(count) })}
          {scale && (
            <>
              {" · "}
              <Sentence text={scale} />
            </>
          )}
        </small>
      </th>
      <td>
        <Select<Grade | "unknown" | "notAssessed">
          label={t("readAs", { label: text })}
          hidesLabel
          value={range?.grade ?? (isUnknown ? "unknown" : "notAssessed")}
          options={[
            ...(isUnknown ? [["unknown", t("choose")] as const] : []),
            ...options(GRADES),
            ["notAssessed", common("notAssessed")],
          ]}
          onChange={(grade) =>
            onChange(grade === "unknown" || grade === "notAssessed" ? null : { grade, low: grade, high: grade })
          }
        />
        {range && showsRange && (
          <>
            <Select
              label={t("low")}
              value={range.low}
              options={options(GRADES.slice(0, GRADES.indexOf(range.grade) + 1))}
              onChange={(low) => onChange({ ...range, low })}
            />
            <Select
              label={t("high")}
              value={range.high}
              options={options(GRADES.slice(shown))}
              onChange={(high) => onChange({ ...range, high })}
            />
          </>
        )}
        {range && !showsRange && range.low !== range.high && (
          <small className="hint">
            {t("range", { low: common(`grades.${range.low}`), high: common(`grades.${range.high}`) })}
          </small>
        )}
      </td>
    </tr>
  );
}

/** Where the grade was found and how each label is read, for the analyst to correct. */
export function LabelTable({
  buildings,
  options,
  onChange,
}: {
  buildings: BuildingPreview;
  options: ReadOptions;
  onChange(options: ReadOptions): void;
}): ReactNode {
  const t = useTranslations("uploads.labels");
  const [showsRange, setShowsRange] = useState(false);
  const { labels, labelCount, fields, gradeField } = buildings;
  return (
    <>
      <Select
        label={t("field")}
        value={gradeField ?? ""}
        options={fields.map((field) => [field, field])}
        onChange={(field) => onChange({ ...options, gradeField: field, labels: undefined })}
      />
      <table className="labels">
        <thead>
          <tr>
            <th scope="col">{t("typed")}</th>
            <th scope="col">{t("grade")}</th>
          </tr>
        </thead>
        <tbody>
          {labels.map((label) => (
            <LabelRow
              key={label.text}
              label={label}
              showsRange={showsRange}
              onChange={(range) => onChange({ ...options, labels: { ...options.labels, [label.text]: range } })}
            />
          ))}
        </tbody>
      </table>
      {labelCount > labels.length && <p className="hint">{t("more", { count: labelCount - labels.length })}</p>}
      <Check label={t("editRanges")} checked={showsRange} onChange={setShowsRange} />
    </>
  );
}
