// What the server's tiles and the page's map style agree on.
import { GRADE_COUNT } from "@/lib/damage/grades";

/** The kinds of knowledge on the map. They are never drawn alike, and never added into one figure unannounced. */
export const MARKS = ["field", "imagery", "block", "estimate"] as const;
export type Mark = (typeof MARKS)[number];

/** A cell has one count for each mark and grade, then one of buildings with neither a grade nor an estimate. */
export const UNKNOWN_CHANNEL = MARKS.length * GRADE_COUNT;
/** And last, the sum of its places' `doubt`. */
export const DOUBT_CHANNEL = UNKNOWN_CHANNEL + 1;
export const CHANNEL_COUNT = DOUBT_CHANNEL + 1;

export const channelOf = (mark: Mark, grade: number): number => MARKS.indexOf(mark) * GRADE_COUNT + grade;

/** The property of a cell that holds a channel's count. It is left out when zero. */
export const channelKey = (channel: number): string => `n${channel}`;

export const CELLS_FROM_ZOOM = 10;
export const BUILDINGS_FROM_ZOOM = 14;
export const LAST_TILE_ZOOM = 16;

/** As a power of two: 64 heat points or 32 cells along a tile's side. */
export const HEAT_DEPTH = 6;
export const CELL_DEPTH = 5;

/** A public link's finest cells, about 500 m wide, and the tiles that carry them. */
export const PUBLIC_CELL_ZOOM = 16;
export const PUBLIC_LAST_TILE_ZOOM = PUBLIC_CELL_ZOOM - CELL_DEPTH;
