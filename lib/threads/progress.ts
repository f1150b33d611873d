/** `fraction` runs from 0 to 1 over the work of whoever was handed the function. */
export type Progress = (fraction: number, stage?: string) => void;

export const silent: Progress = () => {};

/** Hands a step its share of the bar. */
export function within(progress: Progress, from: number, to: number, stage?: string): Progress {
  return (fraction, innerStage) => progress(from + (to - from) * fraction, stage ?? innerStage);
}
