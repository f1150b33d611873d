import { GRADE_COUNT } from "@/lib/damage/grades";
import type { Survey } from "@/lib/estimate/estimate";
import { dot } from "@/lib/numerics/vectors";
import { gradeMask } from "./grade-scale";

/** One kind of label on one kind of building. Its likelihood is (fits · shares) / (listed · shares). */
export interface Finding {
  /** The chance of this label, for each true grade. */
  fits: Float64Array;
  /** The grades that could have been on the list. */
  listed: Float64Array;
  curve: number;
  isImagery: boolean;
}

export interface Findings {
  kinds: Finding[];
  /** The kind of each surveyed row, survey after survey. */
  kindOfRow: Int32Array;
}

/** The share of labels that say nothing of their building: a wrong roof, a wrong address, a slip of the pen. */
const STRAY_SHARE = { field: 0.002, imagery: 0.15 };

interface Label {
  low: number;
  high: number;
  share: number;
}

const covers = ({ low, high }: Label, grade: number): number => Number(low <= grade && grade <= high);

/**
 * A field team's range says only that the grade lies in it. Imagery's ranges overlap, so there a true grade draws one
 * of the labels that cover it, as often as the analysts used each.
 */
function chancesOf(label: Label, labels: Label[], source: Survey["source"]): Float64Array {
  return Float64Array.from({ length: GRADE_COUNT }, (_, grade) => {
    const rivals = labels.reduce((total, other) => total + other.share * covers(other, grade), 0);
    const honest = source === "field" ? covers(label, grade) : (label.share * covers(label, grade)) / (rivals || 1);
    return (1 - STRAY_SHARE[source]) * honest + STRAY_SHARE[source] * label.share;
  });
}

/** `curves` gives the fragility curve of each surveyed row. */
export function findingsOf(surveys: Survey[], curves: Int32Array): Findings {
  const kinds: Finding[] = [];
  const kindOfRow = new Int32Array(curves.length);
  let start = 0;
  for (const { low, high, source, listedGrades } of surveys) {
    const labels: Label[] = Array.from({ length: GRADE_COUNT ** 2 }, (_, key) => ({
      low: Math.floor(key / GRADE_COUNT),
      high: key % GRADE_COUNT,
      share: 0,
    }));
    for (let row = 0; row < low.length; row++) labels[low[row] * GRADE_COUNT + high[row]].share += 1 / low.length;
    const listed = gradeMask(listedGrades);
    const kindByKey = new Map<number, number>();
    for (let row = 0; row < low.length; row++) {
      const labelKey = low[row] * GRADE_COUNT + high[row];
      const curve = curves[start + row];
      const key = curve * labels.length + labelKey;
      if (!kindByKey.has(key)) {
        const fits = chancesOf(labels[labelKey], labels, source).map((chance, grade) => chance * listed[grade]);
        kindByKey.set(key, kinds.push({ fits, listed, curve, isImagery: source === "imagery" }) - 1);
      }
      kindOfRow[start + row] = kindByKey.get(key) as number;
    }
    start += low.length;
  }
  return { kinds, kindOfRow };
}

export function likelihood({ fits, listed }: Finding, shares: Float64Array): number {
  return dot(fits, shares) / dot(listed, shares);
}
