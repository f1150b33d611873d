import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { afterAll } from "vitest";
import { textAt } from "@/lib/damage/buildings";
import { readInput } from "@/lib/formats/read-input";
import type { BuildingReading, ReadOptions } from "@/lib/formats/reading";
import { packagePath } from "@/lib/installation/package-path";
import { scratchFolder } from "../../support/command-line";

export const scratch = scratchFolder();
afterAll(scratch.remove);

export const fixture = (...parts: string[]) => packagePath("tests", "fixtures", "formats", ...parts);
export const fixtureBytes = (...parts: string[]) => readFileSync(fixture(...parts));
export const fileAt = (path: string) => ({ name: basename(path), path });

export function saved(name: string, content: string | Uint8Array) {
  writeFileSync(scratch.path(name), content);
  return fileAt(scratch.path(name));
}

export function read(content: string | Uint8Array, options: ReadOptions = {}, name = "input") {
  return readInput(saved(name, content), options);
}

export async function buildings(content: string | Uint8Array, options: ReadOptions = {}, name = "input") {
  return (await read(content, options, name)) as BuildingReading;
}

/** A table with an id and a position on every row, and these columns after them. */
export function csv(header: string, ...rows: string[]) {
  return [`id,lon,lat,${header}`, ...rows.map((row, at) => `b${at},36.${at + 1},37.5,${row}`), ""].join("\n");
}

export const kml = (body: string) => `<kml><Document>${body}</Document></kml>`;
export const POINT = "<Point><coordinates>36.1,37.5</coordinates></Point>";

export function geojson(...features: [properties: object, geometry: object | null][]) {
  const list = features.map(([properties, geometry]) => ({ type: "Feature", properties, geometry }));
  return JSON.stringify({ type: "FeatureCollection", features: list });
}

export function square(west: number, south: number, side: number) {
  const corners = [0, 1, 1, 0, 0].map((east, at) => [west + east * side, south + [0, 0, 1, 1, 0][at] * side]);
  return { type: "Polygon" as const, coordinates: [corners] };
}

export const gradesOf = ({ table }: BuildingReading) =>
  Array.from(table.labelCodes, (code) => table.labels[code].range?.grade ?? null);
export const traitOf = ({ table }: BuildingReading, name: string) =>
  table.ids.map((_, row) => textAt(table.traits[name], row));
