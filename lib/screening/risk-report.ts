import { SEVERE } from "@/lib/damage/grades";
import { allRows, take } from "@/lib/learning/dataset";
import { roc } from "@/lib/learning/evaluation/curves";
import { classificationReport, type RegressionReport, regressionReport } from "@/lib/learning/evaluation/metrics";
import { quantiles } from "@/lib/learning/preparation/quantiles";
import { DAMAGE_LEVELS, damageLevelOf } from "./damage-levels";
import type { LabelledBuildings } from "./labelled-buildings";
import { middleOf, officialScore } from "./official-score";

/** How well each way of ranking puts severe or worse first. Null where all the buildings are, or none is. */
export interface Aucs {
  buildings: number;
  ensemble: number | null;
  storeys: number | null;
}

/** How predicted risk levels did on buildings that the model had not learnt from. */
export interface RiskReport extends RegressionReport {
  /** Of damage levels, beside that of always answering the commonest. */
  accuracy: number;
  baselineAccuracy: number;
  /** `confusion[actual][predicted]`. */
  confusion: number[][];
  all: Aucs;
  /** The buildings that the official score covers. It is ranked by the middle of its range. */
  scored: Aucs & { official: number | null };
}

function aucOf(damageLevels: Int32Array, dangers: Float64Array): number | null {
  // `roc` takes probabilities, so dangers of any size and sign are squeezed between 0 and 1 in the same order.
  const squeezed = dangers.map((danger) => 0.5 + Math.atan(danger) / Math.PI);
  return roc(
    damageLevels.map((level) => Number(level < SEVERE)),
    squeezed,
    0,
  ).auc;
}

export function riskReport(
  { answers, riskLevels, damageLevels }: LabelledBuildings,
  predicted: Float64Array,
): RiskReport {
  const votes = new Float64Array(predicted.length * DAMAGE_LEVELS.length);
  for (const [row, level] of predicted.entries()) votes[row * DAMAGE_LEVELS.length + damageLevelOf(level)] = 1;
  const { accuracy, confusion, classes } = classificationReport(damageLevels, votes);

  const storeys = Float64Array.from(answers, (building) => building.storeys ?? Number.NaN);
  const [usualStoreys] = quantiles(Float32Array.from(storeys), [0.5]);
  const heights = storeys.map((count) => count || usualStoreys);
  const official = Float64Array.from(answers.map(officialScore), (score) =>
    typeof score === "string" ? Number.NaN : -middleOf(score),
  );
  const aucOn = (rows: Uint32Array, dangers: Float64Array): number | null =>
    aucOf(take(damageLevels, rows), take(dangers, rows));
  const aucsOn = (rows: Uint32Array): Aucs => ({
    buildings: rows.length,
    ensemble: aucOn(rows, predicted),
    storeys: aucOn(rows, heights),
  });
  const scored = allRows(answers.length).filter((row) => !Number.isNaN(official[row]));
  return {
    ...regressionReport(riskLevels, predicted),
    accuracy,
    baselineAccuracy: Math.max(...classes.map(({ support }) => support)) / answers.length,
    confusion,
    all: aucsOn(allRows(answers.length)),
    scored: { ...aucsOn(scored), official: aucOn(scored, official) },
  };
}
