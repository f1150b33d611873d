import { useMemo } from "react";
import { useTranslations } from "use-intl";
import { GRADES, type Grade } from "@/lib/damage/grades";
import { GRADE_COLOURS } from "@/lib/damage/palette";
import type { LearnerName, ModelName } from "@/lib/learning/model-names";

export interface Names {
  model(name: LearnerName): string;
  grade(name: string): string;
  /** A plot's colour scale for these grades. */
  gradeScale(classes: string[]): { domain: string[]; range: string[]; legend: true };
}

export function useNames(): Names {
  const t = useTranslations("common");
  return useMemo(() => {
    const grade = (name: string): string => t(`grades.${name as Grade}`);
    return {
      model: (name) => t(`models.${name as ModelName}`),
      grade,
      gradeScale: (classes) => ({
        domain: classes.map(grade),
        range: classes.map((name) => GRADE_COLOURS[GRADES.indexOf(name as Grade)]),
        legend: true,
      }),
    };
  }, [t]);
}
