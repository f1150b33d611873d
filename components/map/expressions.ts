import type { ExpressionSpecification as Expression } from "maplibre-gl";
import { GRADES } from "@/lib/damage/grades";
import { GRADE_COLOURS, NO_GRADE_COLOUR } from "@/lib/damage/palette";
import { channelKey, channelOf, type Mark } from "@/lib/tiles/marks";
import type { Ramp } from "./ramps";

export const ALL_GRADES = GRADES.map((_, grade) => grade);

/** A cell shows the grade that its worst quarter reaches. An average would hide a collapsed street. */
const WORST_SHARE = 0.25;

export const channel = (index: number): Expression => ["coalesce", ["get", channelKey(index)], 0];

export function countOf(marks: Mark[], grades: number[]): Expression {
  return ["+", 0, 0, ...marks.flatMap((mark) => grades.map((grade) => channel(channelOf(mark, grade))))];
}

export function cellGrade(mark: Mark, grades: number[]): Expression {
  const worstFirst = grades.toSorted((a, b) => b - a);
  const branches = worstFirst.flatMap((grade, index) => [
    [">=", countOf([mark], worstFirst.slice(0, index + 1)), ["var", "enough"]],
    grade,
  ]);
  return [
    "let",
    "enough",
    ["*", WORST_SHARE, countOf([mark], grades)],
    ["case", false, 0, ...branches, 0] as Expression,
  ];
}

export function gradeColour(grade: Expression): Expression {
  return ["match", grade, ...GRADE_COLOURS.flatMap((colour, index) => [index, colour]), NO_GRADE_COLOUR] as Expression;
}

export function rampColour(value: Expression, [[, lowest], ...rest]: Ramp): Expression {
  return ["step", value, lowest, ...rest.flat()] as Expression;
}

export function byZoom(...stops: (number | Expression)[]): Expression {
  return ["interpolate", ["linear"], ["zoom"], ...stops] as Expression;
}
