import type { MultiPolygon, Polygon } from "geojson";

/** Rows that look alike. */
export interface DrawnFolder {
  /** The name of the folder around it, which the folders beside it share. */
  within?: string;
  name: string;
  /** Said at the top of each row's balloon. */
  note: string;
  rows: ArrayLike<number>;
  /** A PNG, for the rows that are points. */
  icon: Uint8Array;
  /** For the rows that have an outline. `colour` is #rrggbb. */
  fill?: { colour: string; opacity: number; outlinePx: number };
}

/** What a map format can show beyond a point for each row. */
export interface Drawing {
  title: string;
  /** Sentences about the whole file. */
  notes: string[];
  /** Each row is in exactly one. */
  folders: DrawnFolder[];
  /** By default a row is named by its first column, and the name is not drawn. */
  labels?: string[];
  /** A row that has one is that polygon, not a point. */
  outlines?: (Polygon | MultiPolygon | undefined)[];
}
