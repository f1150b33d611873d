"use client";
import type { ReactNode } from "react";
import { headlineOf } from "@/lib/maps/headline";
import type { Totals } from "@/lib/maps/map-data";
import { useFigures } from "../language/use-figures";

/** Severe or worse: exact if all of it was seen, and otherwise rounded, marked and with its range. */
export function AreaFigure({ totals }: { totals: Totals }): ReactNode {
  const figures = useFigures();
  const { total, estimated, interval, outOf } = headlineOf(totals);
  if (outOf === 0) return <span>–</span>;
  return (
    <span className="area-figure">
      <b>{estimated === null ? figures.count(total) : `≈${figures.rough(total)}`}</b>{" "}
      {interval && <small className="hint">{figures.interval(interval)}</small>}
    </span>
  );
}
