import type { GradeRange } from "./grades";

/** Text with each distinct value stored once. Row i reads `values[codes[i]]`; "" is a missing cell. */
export interface TextColumn {
  values: string[];
  codes: Uint32Array;
}

/** Positions in WGS 84 degrees. */
export interface Positions {
  lon: Float64Array;
  lat: Float64Array;
}

/**
 * Every column besides id, position, grade and date. Those that the product understands go by these names, whatever
 * the file called them: `province`, `district`, `neighbourhood`, `building_type`, `storeys`, `age`, `year_built`,
 * `occupants` and `vs30`. Their numbers are spelled as JavaScript reads them.
 */
export type Traits = Record<string, TextColumn>;

export interface Sites extends Positions {
  traits: Traits;
}

export interface Label {
  /** As typed. */
  text: string;
  /** The scale that it was recognised in, "analyst" for a mapping, "not assessed", or null if nobody knows it. */
  scale: string | null;
  /** Null if it is no grade: not assessed, empty or unknown. */
  range: GradeRange | null;
  count: number;
}

/** The rows of one survey or inventory, by column. */
export interface BuildingTable extends Sites {
  /** As typed, so one may be empty or repeated. Rows are numbered from 1 if the file has no ids. */
  ids: string[];
  labels: Label[];
  /** Each row's index into `labels`. */
  labelCodes: Uint32Array;
  /** Milliseconds since 1970, or NaN. */
  surveyedAt: Float64Array;
  /** 0 for a building. A city block is an observation of an area, and has the radius of a circle as large as it. */
  blockRadiusM: Float32Array;
}

export function textAt(column: TextColumn | undefined, row: number): string {
  return column ? column.values[column.codes[row]] : "";
}
