import { constants, createWriteStream } from "node:fs";
import { access, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Positions } from "@/lib/damage/buildings";
import { extensionOf, faultOfFile } from "./bytes/byte-source";
import { InputError } from "./input-error";
import { type OutputColumn, rowCountOf } from "./writers/columns";
import { csvBytes } from "./writers/csv";
import type { Drawing } from "./writers/drawing";
import { geoJsonBytes, geoJsonLinesBytes } from "./writers/geojson";

export type { OutputColumn };

type Writer = (
  columns: OutputColumn[],
  positions?: Positions,
  drawing?: Drawing,
) => Iterable<Uint8Array> | Promise<Iterable<Uint8Array>>;

const WRITERS = new Map<string, Writer>([
  ["csv", (columns) => csvBytes(columns, ",")],
  ["tsv", (columns) => csvBytes(columns, "\t")],
  ["xlsx", async (columns) => (await import("./writers/xlsx")).xlsxBytes(columns)],
  ["geojson", geoJsonBytes],
  ["json", geoJsonBytes],
  ["geojsonl", geoJsonLinesBytes],
  ["geojsons", geoJsonLinesBytes],
  ["jsonl", geoJsonLinesBytes],
  ["ndjson", geoJsonLinesBytes],
  ["kml", async (columns, positions) => (await import("./writers/kml")).kmlBytes(columns, positions)],
  ["kmz", async (...table) => (await import("./writers/kmz")).kmzBytes(...table)],
  ["gpx", async (...table) => (await import("./writers/gpx")).gpxBytes(...table)],
]);

function writerFor(name: string): Writer {
  const writer = WRITERS.get(extensionOf(name));
  if (!writer)
    throw new InputError(`${name}: The extension chooses the format. Use one of .${[...WRITERS.keys()].join(", .")}.`);
  return writer;
}

/**
 * A table in the format of the name's extension, in pieces. The map formats place each row by the columns `lon` and
 * `lat`, or else by `positions`, which the other formats leave out.
 */
export async function tableBytes(
  name: string,
  columns: OutputColumn[],
  positions?: Positions,
  drawing?: Drawing,
): Promise<Iterable<Uint8Array>> {
  const uneven = columns.find((column) => rowCountOf(column) !== rowCountOf(columns[0]));
  if (uneven) throw new Error(`Column ${uneven.name} has ${rowCountOf(uneven)} rows, not ${rowCountOf(columns[0])}.`);
  return writerFor(name)(columns, positions, drawing);
}

/** Call it before long work, so that a mistyped path does not waste it. */
export async function checkWritable(path: string): Promise<void> {
  try {
    await access(dirname(path), constants.W_OK);
    if ((await stat(path).catch(() => null))?.isDirectory()) throw new InputError("This is a folder, not a file.");
  } catch (error) {
    throw faultOfFile(path, error);
  }
}

/** The same for a table, whose extension must also name a format. */
export async function checkOutputPath(path: string): Promise<void> {
  writerFor(path);
  await checkWritable(path);
}

/** The file appears whole or not at all. */
export async function writeWhole(path: string, pieces: Iterable<Uint8Array>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft, { highWaterMark: 2 ** 20 }));
    await rename(draft, path);
  } catch (error) {
    // The first fault is the one to report, and the draft may never have been made.
    await rm(draft, { force: true }).catch(() => {});
    throw faultOfFile(path, error);
  }
}

export async function writeTable(path: string, columns: OutputColumn[], positions?: Positions): Promise<void> {
  await writeWhole(path, await tableBytes(path, columns, positions));
}
