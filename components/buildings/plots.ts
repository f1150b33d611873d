import type * as Plot from "@observablehq/plot";
import type { Drawing } from "../lab/plots";

const BAR_HEIGHT = 22;
const LONGEST_LABEL = 22;

const shortened = (label: string): string =>
  label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
const marginFor = (labels: string[]): number => 16 + 6.6 * Math.max(...labels.map((label) => shortened(label).length));

/** A bar for each row, divided by class: in counts, or in shares of the row. */
export function classBars(
  rows: { label: string; byClass: number[] }[],
  classes: string[],
  axis: string,
  asShares: boolean,
): Drawing {
  const labels = rows.map(({ label }) => label);
  const parts = rows.flatMap(({ label, byClass }) => byClass.map((count, at) => ({ label, count, name: classes[at] })));
  const x: Plot.ScaleOptions = asShares ? { tickFormat: "%", ticks: 4 } : { tickFormat: "~s", ticks: 4, grid: true };
  return (plot) => ({
    height: rows.length * BAR_HEIGHT + 45,
    marginLeft: marginFor(labels),
    marginBottom: 38,
    x: { ...x, label: axis },
    y: { type: "band", domain: labels, label: null, tickSize: 0, tickFormat: shortened },
    color: { type: "ordinal", domain: classes, scheme: "YlOrRd", range: [0.25, 1], legend: true },
    marks: [plot.barX(parts, { x: "count", y: "label", fill: "name", offset: asShares ? "normalize" : undefined })],
  });
}

export function correlationGrid(names: string[], pearson: number[][]): Drawing {
  const cells = pearson.flatMap((row, down) => row.map((r, across) => ({ x: across + 1, y: down + 1, r })));
  const labels = names.map((name, at) => `${name.length > 18 ? `…${name.slice(-17)}` : name} ${at + 1}`);
  return (plot, width) => ({
    width: Math.min(width, marginFor(labels) + 44 * names.length),
    height: BAR_HEIGHT * names.length + 30,
    marginLeft: marginFor(labels),
    marginRight: 0,
    x: { label: null, tickSize: 0 },
    y: { label: null, tickSize: 0, tickFormat: (place: number) => labels[place - 1] },
    color: { scheme: "BuRd", domain: [-1, 1], legend: true },
    marks: [plot.cell(cells, { x: "x", y: "y", fill: "r", tip: true })],
  });
}
