import { SEVERE } from "@/lib/damage/grades";
import { RATE_COLOURS } from "@/lib/maps/rate-colours";

/** Each class runs from its value up to the next. None uses the grades' palette, which means grades only. */
export type Ramp = [from: number, colour: string][];

const classes = (values: number[], colours: string[]): Ramp => values.map((value, index) => [value, colours[index]]);

const REDS = RATE_COLOURS.map(([, colour]) => colour);
const BLUES = ["#f0f0f0", "#c6dbef", "#8fbfdf", "#4b93c6", "#1c64a8", "#08306b"];

export const HEAT = classes([0.004, 0.02, 0.07, 0.2, 0.5, 1], REDS);
export const RATE: Ramp = RATE_COLOURS;
export const UNCERTAINTY = classes(
  [0, 0.1, 0.25, 0.4, 0.55, 0.7],
  ["#f2f0f7", "#dadaeb", "#bcbddc", "#9e9ac8", "#756bb1", "#4a1486"],
);
export const SHARE_INSPECTED = classes([0, 0.001, 0.1, 0.25, 0.5, 0.9], BLUES);
export const COUNT_INSPECTED = classes([0, 1, 5, 20, 100, 500], BLUES);
/** ShakeMap's colours for intensities IV to X. */
export const INTENSITY = classes(
  [4, 5, 6, 7, 8, 9, 10],
  ["#80ffff", "#7aff93", "#ffff00", "#ffc800", "#ff9100", "#ff0000", "#c80000"],
);

/** The heatmap counts the severe grades that are shown, or all that are shown if none of them is severe. */
export function heatGrades(shown: number[]): number[] {
  const severe = shown.filter((grade) => grade >= SEVERE);
  return (severe.length > 0 ? severe : shown).toSorted();
}
