/** Classes of the share of buildings that are severe or worse, each from its value up to the next. */
export const RATE_COLOURS: [from: number, colour: string][] = [
  [0, "#fee5d9"],
  [0.02, "#fcbba1"],
  [0.05, "#fc9272"],
  [0.1, "#ef5a43"],
  [0.25, "#c51b1d"],
  [0.5, "#7a0510"],
];
