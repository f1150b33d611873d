import type { ReactNode } from "react";
import { GRADE_COLOURS, NO_GRADE_COLOUR } from "@/lib/damage/palette";
import type { Mark } from "@/lib/tiles/marks";
import { MARK_OUTLINE, MARK_PATHS } from "../map/mark-shapes";

/** A mark as the map draws it. Its shape says where the knowledge came from, and its colour the grade. */
export function Swatch({ mark = "field", grade }: { mark?: Mark; grade?: number }): ReactNode {
  return (
    <svg className="swatch" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={MARK_PATHS[mark]}
        fill={GRADE_COLOURS[grade ?? -1] ?? NO_GRADE_COLOUR}
        fillRule="evenodd"
        stroke={MARK_OUTLINE}
        strokeWidth="0.8"
      />
    </svg>
  );
}
