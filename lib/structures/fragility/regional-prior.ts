import { GRADES, type Grade } from "@/lib/damage/grades";
import { COLLAPSE_DISPERSIONS, type Fragility, type FragilityCurve } from "@/lib/estimate/fusion/fragility";
import { InputError } from "@/lib/formats/input-error";
import { sum } from "@/lib/numerics/vectors";
import type { FragilityStudy } from "./fragility-study";

/** Hazus's dispersion of a damage state's drift threshold. An IDA of one model has only the records' own. */
const THRESHOLD_DISPERSION = 0.4;

/** The grade that begins at each limit state, by how many states there are. It is a proposal for the analyst. */
export function proposedGrades(stateCount: number): Grade[] {
  const forThree: Grade[] = ["slight", "severe", "urgent_demolition"];
  if (stateCount <= 3) return forThree.toSpliced(1, 3 - stateCount);
  return GRADES.slice(1, stateCount + 1);
}

function anchorsOf(
  { curves }: FragilityStudy,
  grades: Grade[],
): { grade: number; median: number; dispersion: number }[] {
  if (grades.length !== curves.length)
    throw new InputError(`Give one grade for each of the ${curves.length} limit states.`);
  const anchors = curves.flatMap(({ name, fit }, index) => {
    if (grades[index] === "none") return [];
    if (!fit) throw new InputError(`"${name}" has no fitted curve, so it cannot mark a grade.`);
    return [{ grade: GRADES.indexOf(grades[index]), name, ...fit }];
  });
  for (const [index, { grade, median, name }] of anchors.entries()) {
    if (grade <= anchors[index - 1]?.grade)
      throw new InputError("Each limit state must mark a higher grade than the one before.");
    if (median <= anchors[index - 1]?.median)
      throw new InputError(`The median of "${name}" is no higher than the one before. Leave one of them out.`);
  }
  if (
    anchors[0]?.grade !== GRADES.indexOf("slight") ||
    anchors[anchors.length - 1].grade < GRADES.indexOf("urgent_demolition")
  ) {
    throw new InputError("One limit state must mark slight damage, and one urgent demolition or collapse.");
  }
  return anchors;
}

/**
 * `grades` gives the grade that begins at each limit state, or `none` to leave that state out. A grade between two
 * marked ones is interpolated in ln PGA, and an unmarked collapse follows the same rule as the built-in curves.
 */
export function regionalPrior(study: FragilityStudy, buildingType: string, grades: Grade[]): FragilityCurve {
  if (study.measure !== "pga")
    throw new InputError("The regional estimate works in PGA. Run the analysis by PGA to use it as a prior.");
  const anchors = anchorsOf(study, grades);
  const dispersion = Math.sqrt(
    sum(anchors.map((anchor) => anchor.dispersion ** 2)) / anchors.length + THRESHOLD_DISPERSION ** 2,
  );
  const mediansG = GRADES.slice(1).map((_, index) => {
    const grade = index + 1;
    const below = anchors.findLast((anchor) => anchor.grade <= grade) ?? anchors[0];
    const above = anchors.find((anchor) => anchor.grade >= grade);
    if (!above) return below.median * Math.exp(COLLAPSE_DISPERSIONS * dispersion);
    return below.median * (above.median / below.median) ** ((grade - below.grade) / (above.grade - below.grade || 1));
  });
  const mapping = study.curves.flatMap(({ name }, index) =>
    grades[index] === "none" ? [] : `${name} = ${grades[index]}`,
  );
  return {
    name: buildingType,
    keywords: [],
    mediansG: mediansG.map((median) => Number(median.toPrecision(4))) as FragilityCurve["mediansG"],
    dispersion: Number(dispersion.toFixed(2)),
    source: `IDA${study.simulated ? " on simulated records" : ""}: ${mapping.join(", ")}`,
  };
}

/** A curve of the same name is replaced, and hands on its keywords. */
export function withPrior(fragility: Fragility, curve: FragilityCurve): Fragility {
  const { types } = fragility;
  const at = types.findIndex(({ name }) => name.toLowerCase() === curve.name.toLowerCase());
  return {
    ...fragility,
    types: at < 0 ? [...types, curve] : types.with(at, { ...curve, keywords: types[at].keywords }),
  };
}
