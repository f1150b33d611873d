import { DAMAGE_LEVELS } from "@/lib/screening/damage-levels";
import type { RiskReport } from "@/lib/screening/risk-report";
import type { RiskTraining } from "@/lib/screening/train-risk";

const figure = (value: number | null): string => value?.toFixed(3) ?? "none";
const cells = (texts: (string | number)[]): string => texts.map((text) => String(text).padStart(10)).join("");

function reportLines(title: string, { r2, accuracy, baselineAccuracy, all, scored, confusion }: RiskReport): string[] {
  return [
    "",
    title,
    `  R² of risk level ${figure(r2)}. Accuracy of damage level ${figure(accuracy)}; the commonest level gets ${figure(baselineAccuracy)}.`,
    `  AUC for severe or worse, all ${all.buildings}: ensemble ${figure(all.ensemble)}, storeys alone ${figure(all.storeys)}.`,
    `  On the ${scored.buildings} with an official score: ensemble ${figure(scored.ensemble)}, storeys alone ${figure(scored.storeys)}, official score ${figure(scored.official)}.`,
    "  Actual damage level by row, and predicted by column:",
    cells(["", ...DAMAGE_LEVELS]),
    ...confusion.map((counts, level) => cells([DAMAGE_LEVELS[level], ...counts])),
  ];
}

export function trainingText({
  buildings,
  outcome,
  leftOut,
  regressors,
  group,
  heldOut,
  external,
  leaky,
}: RiskTraining): string {
  const members = regressors.filter(({ isMember }) => isMember).map(({ name }) => name);
  return [
    `${buildings} buildings, with risk levels from ${outcome}. Parameters left out: ${leftOut.join(", ") || "none"}.`,
    `The best four by cross-validation: ${members.join(", ")}.`,
    ...reportLines(group ? `With whole groups of "${group}" hidden:` : "With random folds hidden:", heldOut),
    ...(external ? reportLines("On the external set:", external) : []),
    ...(leaky
      ? [
          "",
          `As published, which is the model saved (${leaky.members.join(", ")}). These scores leak, unlike those above:`,
          `  R² ${figure(leaky.r2)}, external accuracy ${figure(leaky.externalAccuracy)}.`,
        ]
      : []),
  ].join("\n");
}
