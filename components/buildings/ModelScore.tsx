"use client";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ModelView } from "@/lib/server/tables/table-service";
import { useFigures } from "../language/use-figures";
import { useModelName } from "./use-model-name";

/** How a kept model did on buildings hidden from it, beside a trivial answer. */
export function ModelScore({ model }: { model: ModelView }): ReactNode {
  const t = useTranslations("tables.kept");
  const { share, decimal } = useFigures();
  const nameOf = useModelName();
  const rows = model.rowCount;
  if (model.kind === "screening") {
    const [auc, storeys] = [model.aucs.ensemble, model.aucs.storeys].map((value) =>
      value === null ? "–" : decimal(value, 2),
    );
    return <p className="hint">{t(model.isAsPublished ? "asPublished" : "screening", { rows, auc, storeys })}</p>;
  }
  const { accuracy, classes, testRows, group } = model.score;
  const baseline = share(Math.max(...classes.map(({ support }) => support)) / testRows);
  const words = { model: nameOf(model.model), target: model.target, rows, accuracy: share(accuracy), baseline };
  return <p className="hint">{group ? t("byGroup", { ...words, group }) : t("table", words)}</p>;
}
