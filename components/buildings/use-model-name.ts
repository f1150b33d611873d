import { useTranslations } from "use-intl";
import type { TableModelName } from "@/lib/tables/choices";

export function useModelName(): (model: TableModelName) => string {
  const t = useTranslations("tables.models");
  const common = useTranslations("common.models");
  return (model) => (model === "auto" || model === "network" || model === "majority" ? t(model) : common(model));
}
