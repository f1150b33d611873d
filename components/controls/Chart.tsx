"use client";
import type * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useRef, useState } from "react";

interface Props {
  /** Says what the chart shows, for those who cannot see it too. */
  caption: string;
  /** Memoise it, or the chart is drawn again on every render. */
  options(plot: typeof Plot, width: number): Plot.PlotOptions;
}

/** An Observable Plot that follows its container's width. The library loads only when a chart is shown. */
export function Chart({ caption, options }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let isCurrent = width > 0;
    void import("@observablehq/plot").then((plot) => {
      if (!isCurrent) return;
      const drawing = plot.plot({ width, style: { fontSize: "12px", fontFamily: "inherit" }, ...options(plot, width) });
      // The holder's label speaks for the drawing, whose own labels sit on elements that may not have one.
      drawing.setAttribute("aria-hidden", "true");
      holder.current?.replaceChildren(drawing);
    });
    return () => {
      isCurrent = false;
    };
  }, [options, width]);
  return (
    <figure className="chart">
      <figcaption>{caption}</figcaption>
      <div ref={holder} role="img" aria-label={caption} />
    </figure>
  );
}
