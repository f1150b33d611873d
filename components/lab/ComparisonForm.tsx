"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ComparisonRequest } from "@/lib/estimate/learned/comparison-request";
import { DEFAULT_MODELS, MODEL_NAMES } from "@/lib/learning/model-names";
import { useAction } from "../api/use-action";
import { Check, Select, toggled } from "../controls/Fields";
import { Problem } from "../controls/Notice";
import { useNames } from "./use-names";

interface Props {
  start(request: ComparisonRequest): Promise<void>;
  isRunning: boolean;
}

/** The first of each leaves the choice to the server. */
const OPTIONS = {
  crossValidate: [undefined, true, false],
  tuning: [undefined, "grid", "tpe"],
  balance: [undefined, "weights", "oversample"],
  clipOutliers: [undefined, true, false],
  voting: [undefined, "soft", "hard"],
} as const;

type Option = keyof typeof OPTIONS;
const keyOf = (value: (typeof OPTIONS)[Option][number]): string => String(value ?? "usual");

export function ComparisonForm({ start, isRunning }: Props): ReactNode {
  const t = useTranslations("lab.form");
  const names = useNames();
  const [asked, setAsked] = useState<ComparisonRequest>({ models: DEFAULT_MODELS, asPublished: false });
  const change = (more: Partial<ComparisonRequest>): void => setAsked({ ...asked, ...more });
  const submit = useAction(() => start(asked));
  const choosable = MODEL_NAMES.filter((model) => model !== "majority");
  return (
    <form
      className="card stack"
      onSubmit={(submission) => {
        submission.preventDefault();
        void submit.run();
      }}
    >
      <fieldset>
        <legend className="row">
          {t("learners")}
          <button type="button" className="quiet" onClick={() => change({ models: choosable })}>
            {t("all")}
          </button>
          <button type="button" className="quiet" onClick={() => change({ models: [] })}>
            {t("none")}
          </button>
        </legend>
        <div className="learners">
          {choosable.map((model) => (
            <Check
              key={model}
              label={names.model(model)}
              checked={asked.models.includes(model)}
              onChange={() => change({ models: toggled(asked.models, model) })}
            />
          ))}
        </div>
      </fieldset>
      <Check
        label={t("asPublished")}
        hint={t("asPublishedHint")}
        checked={asked.asPublished}
        onChange={(asPublished) => change({ asPublished })}
      />
      <details>
        <summary>{t("more")}</summary>
        <div className="columns">
          {(Object.keys(OPTIONS) as Option[]).map((option) => (
            <Select
              key={option}
              label={t(`${option}.label`)}
              value={keyOf(asked[option])}
              options={OPTIONS[option].map((value) => [keyOf(value), t(`${option}.choices`, { value: keyOf(value) })])}
              onChange={(key) => change({ [option]: OPTIONS[option].find((value) => keyOf(value) === key) })}
            />
          ))}
        </div>
      </details>
      <Problem message={submit.error} />
      <div>
        <button type="submit" className="primary" disabled={submit.isBusy || isRunning || asked.models.length === 0}>
          {t("run")}
        </button>
      </div>
    </form>
  );
}
