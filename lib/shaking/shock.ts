/** Null stands for a value that the source does not give. */
export interface Station {
  code: string;
  lon: number;
  lat: number;
  /** The source's single PGA, or else the geometric mean of the two horizontal components. */
  pgaGal: number;
  pgaNsGal: number | null;
  pgaEwGal: number | null;
  pgaUdGal: number | null;
  vs30: number | null;
  rjbKm: number | null;
  rrupKm: number | null;
  repiKm: number | null;
  rhypKm: number | null;
  durationS: number | null;
}

export interface Origin {
  lon: number;
  lat: number;
  depthKm: number;
  magnitude: number;
  rakeDeg: number | null;
  /** ISO 8601. */
  time: string | null;
}

export type FaultCorner = [lon: number, lat: number, depthKm: number];

export interface Rupture {
  origin: Origin;
  /** Closed ShakeMap rings, along the top edge and back along the bottom. Empty if only the origin is known. */
  rings: FaultCorner[][];
}

export interface Shock {
  stations: Station[];
  rupture: Rupture | null;
  /** Codes of stations that the analyst keeps although a check flags them. */
  restoredStations?: string[];
}

/** Vs30 in m/s at scattered points: a grid, or a register of stations. */
export interface Vs30Points {
  lon: Float64Array;
  lat: Float64Array;
  vs30: Float32Array;
  /** Station codes, in a register. */
  codes: string[] | null;
}

/** One component of an accelerogram. */
export interface Accelerogram {
  stationCode: string;
  component: "ns" | "ew" | "ud";
  stepS: number;
  accelerationGal: Float32Array;
}
