import type { Geometry } from "geojson";
import { type Component, componentOf } from "../rows/components";
import type { Rows } from "../rows/rows";
import { isObject, type JsonObject } from "./json-items";

export function isShakeMapStation(properties: JsonObject): boolean {
  return Array.isArray(properties.channels) && ("station_type" in properties || "network" in properties);
}

function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function percentG({ value, units }: JsonObject): number {
  if (typeof value !== "number") return Number.NaN;
  return units === "%g" ? value : units === "ln(g)" ? 100 * Math.exp(value) : Number.NaN;
}

/** Turns one feature of `stationlist.json` into a row of an ordinary station table. */
export function addShakeMapStation(rows: Rows, number: number, properties: JsonObject, geometry: Geometry): void {
  const setNumber = (name: string, value: unknown): void => rows.set(name, Number.isFinite(value) ? String(value) : "");
  rows.set("station code", typeof properties.code === "object" ? "" : String(properties.code ?? ""));
  if (properties.station_type === "macroseismic" || properties.network === "DYFI") {
    rows.addFault(number, "It is a felt report, not an instrument.");
    return;
  }

  // A station may list two instruments. Like ShakeMap, take the larger reading.
  const peaks = new Map<Component, number>();
  let flag: unknown;
  for (const channel of objectsIn(properties.channels)) {
    const component = typeof channel.name === "string" ? componentOf(channel.name) : undefined;
    for (const amplitude of objectsIn(channel.amplitudes)) {
      if (amplitude.name !== "pga" || !component) continue;
      if (amplitude.flag && amplitude.flag !== "0") flag = amplitude.flag;
      else if (percentG(amplitude) > (peaks.get(component) ?? 0)) peaks.set(component, percentG(amplitude));
    }
  }
  const hasHorizontal = peaks.has("ns") || peaks.has("ew");
  if (flag && !hasHorizontal) {
    rows.addFault(number, `ShakeMap rejected its PGA, with the flag ${JSON.stringify(flag)}.`);
    return;
  }
  for (const [component, peak] of peaks) setNumber(`pga ${component} (%g)`, peak);
  // The station's own `pga` is its larger horizontal, so it serves only where the channels give nothing.
  setNumber("pga (%g)", hasHorizontal ? undefined : properties.pga);
  setNumber("vs30", properties.vs30);
  const distances = isObject(properties.distances) ? properties.distances : {};
  for (const name of ["rjb", "rrup", "repi", "rhypo"]) setNumber(name, distances[name]);
  rows.addGeometry(number, geometry);
}
