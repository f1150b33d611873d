import type { Mark } from "@/lib/tiles/marks";

export const MARK_OUTLINE = "#37434d";

const DISC = "M1.5 8a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0 -13 0z";

/** On a 16-pixel square. What was seen is solid, and what is estimated is hollow. */
export const MARK_PATHS: Record<Mark, string> = {
  field: DISC,
  imagery: "M8 1.5l7 12.5h-14z",
  block: "M8 1l7 7l-7 7l-7 -7z",
  estimate: `${DISC}M5 8a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z`,
};
