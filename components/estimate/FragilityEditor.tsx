"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { GRADES } from "@/lib/damage/grades";
import { DEFAULT_FRAGILITY, type Fragility, type FragilityCurve } from "@/lib/estimate/fusion/fragility";
import { Input, Select } from "../controls/Fields";
import { Sentence } from "../language/Sentence";

const UNKNOWN = -1;

function CurveFields({
  curve,
  isNamed,
  onChange,
}: {
  curve: FragilityCurve;
  isNamed: boolean;
  onChange(curve: FragilityCurve): void;
}): ReactNode {
  const t = useTranslations("estimate.fragility");
  const common = useTranslations("common");
  const edit = (change: Partial<FragilityCurve>): void =>
    onChange({ ...curve, ...change, source: "Edited by an analyst" });
  const number = { type: "number", step: "any", min: 0.001, required: true };
  return (
    <>
      {isNamed && (
        <>
          <Input
            label={t("name")}
            required
            defaultValue={curve.name}
            onChange={({ target }) => onChange({ ...curve, name: target.value })}
          />
          <Input
            label={t("keywords")}
            hint={t("keywordsHint")}
            defaultValue={curve.keywords.join(", ")}
            onChange={({ target }) =>
              onChange({ ...curve, keywords: target.value.split(",").flatMap((word) => word.trim() || []) })
            }
          />
        </>
      )}
      <fieldset>
        <legend>{t("medians")}</legend>
        <div className="grade-choices">
          {GRADES.slice(1).map((grade, index) => (
            <Input
              key={grade}
              {...number}
              label={common(`grades.${grade}`)}
              defaultValue={curve.mediansG[index]}
              onChange={({ target }) =>
                edit({ mediansG: curve.mediansG.with(index, target.valueAsNumber) as FragilityCurve["mediansG"] })
              }
            />
          ))}
          <Input
            {...number}
            label={t("dispersion")}
            defaultValue={curve.dispersion}
            onChange={({ target }) => edit({ dispersion: target.valueAsNumber })}
          />
        </div>
      </fieldset>
      <p className="hint">
        <Sentence text={curve.source} />
      </p>
    </>
  );
}

/** The prior: what each type of building is expected to do before any survey. */
export function FragilityEditor({
  fragility,
  onChange,
}: {
  fragility: Fragility;
  onChange(fragility: Fragility): void;
}): ReactNode {
  const t = useTranslations("estimate.fragility");
  // `round` starts the fields afresh when the list itself changes.
  const [{ at, round }, setOpen] = useState({ at: UNKNOWN, round: 0 });
  const { types, unknown } = fragility;
  const replace = (next: Fragility, open: number): void => {
    onChange(next);
    setOpen({ at: open, round: round + 1 });
  };
  const curve = types[at] ?? unknown;
  return (
    <details>
      <summary>{t("title")}</summary>
      <div className="stack">
        <Select
          label={t("type")}
          value={String(at)}
          options={[[String(UNKNOWN), t("unknown")], ...types.map(({ name }, index) => [String(index), name] as const)]}
          onChange={(index) => setOpen({ at: Number(index), round })}
        />
        <CurveFields
          key={`${round}/${at}`}
          curve={curve}
          isNamed={at !== UNKNOWN}
          onChange={(next) =>
            onChange(at === UNKNOWN ? { types, unknown: next } : { types: types.with(at, next), unknown })
          }
        />
        <div className="row">
          <button
            type="button"
            className="small"
            onClick={() => replace({ types: [{ ...curve, name: t("newType"), keywords: [] }, ...types], unknown }, 0)}
          >
            {t("add")}
          </button>
          <button
            type="button"
            className="small"
            disabled={at === UNKNOWN}
            onClick={() => replace({ types: types.toSpliced(at, 1), unknown }, UNKNOWN)}
          >
            {t("remove")}
          </button>
          <button type="button" className="small" onClick={() => replace(DEFAULT_FRAGILITY, UNKNOWN)}>
            {t("reset")}
          </button>
        </div>
      </div>
    </details>
  );
}
