"use client";
import { type ReactNode, useId } from "react";
import { useTranslations } from "use-intl";
import { OPTIONS, type Question } from "@/lib/screening/answers";
import { Input } from "../controls/Fields";
import { type Entry, NUMBER_FIELDS, type NumberField, numberIn, useForm } from "./form-store";

export function answer(changes: Entry): void {
  useForm.setState(({ draft }) => ({ draft: { ...draft, ...changes } }));
}

export function NumberAnswer({ name }: { name: NumberField }): ReactNode {
  const t = useTranslations("tables");
  const draft = useForm((state) => state.draft);
  const { least, most, isWhole } = NUMBER_FIELDS[name];
  const isWrong = Number.isNaN(numberIn(draft, name));
  return (
    <div>
      <Input
        label={t(`parameters.${name}.name`)}
        hint={t(`parameters.${name}.help`)}
        // A phone's number pads have no minus sign.
        inputMode={least < 0 ? "text" : isWhole ? "numeric" : "decimal"}
        autoComplete="off"
        aria-invalid={isWrong}
        value={draft[name] ?? ""}
        onChange={({ target }) => answer({ [name]: target.value })}
      />
      {isWrong && (
        <p className="wrong" role="alert">
          {t(isWhole ? "form.wholeBetween" : "form.between", { least, most })}
        </p>
      )}
    </div>
  );
}

/** Every question starts as "not known". */
export function ChoiceAnswer({ name }: { name: Exclude<Question, "zone"> }): ReactNode {
  const t = useTranslations("tables");
  const helpId = useId();
  const value = useForm(({ draft }) => draft[name] ?? "");
  return (
    <fieldset className="question" aria-describedby={helpId}>
      <legend>{t(`parameters.${name}.name`)}</legend>
      <p id={helpId} className="hint">
        {t(`parameters.${name}.help`)}
      </p>
      <div className="row">
        {[...OPTIONS[name].filter((option) => option !== "attached"), "" as const].map((option) => (
          <label key={option} className="choice">
            <input type="radio" name={name} checked={value === option} onChange={() => answer({ [name]: option })} />
            {t(`answers.${option || "unknown"}`)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
