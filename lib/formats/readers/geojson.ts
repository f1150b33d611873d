import type { Geometry, Position } from "geojson";
import type { ByteSource } from "../bytes/byte-source";
import { textOf } from "../bytes/text";
import { InputError } from "../input-error";
import { parseCoordinate } from "../rows/numbers";
import { geometryInCell } from "../rows/position-cell";
import { axisColumns } from "../rows/position-columns";
import { polygonsOfRings } from "../rows/rings";
import type { Rows } from "../rows/rows";
import { isObject, JsonItems, type JsonObject } from "./json-items";
import { isRupture, ruptureOf } from "./shakemap-rupture";
import { addShakeMapStation, isShakeMapStation } from "./shakemap-stations";

/** A rupture is known by its metadata, which may come last, so this many features are held until then. */
const RUPTURE_FEATURES = 1000;

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Python writes a missing number as a bare NaN.
    const mended = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g, (token) =>
      token.startsWith('"') ? token : "null",
    );
    if (mended !== text) return parseJson(mended, what);
    throw new InputError(`${what} is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}

/** Nested objects, such as Overture's `names`, become "names/primary". Lists of objects are left out. */
function setProperties(rows: Rows, properties: JsonObject, prefix = ""): void {
  for (const key in properties) {
    const value = properties[key];
    const name = prefix + key;
    if (typeof value === "string") rows.set(name, value.trim());
    else if (typeof value !== "object") rows.set(name, String(value));
    else if (isObject(value)) setProperties(rows, value, `${name}/`);
    else if (value === null) rows.field(name);
    else if ((value as unknown[]).every((item) => typeof item !== "object"))
      rows.set(name, (value as unknown[]).join(" "));
  }
}

function geometryOf(geometry: unknown): Geometry | null {
  if (!isObject(geometry)) return null;
  if (geometry.type === "Point" && Array.isArray(geometry.coordinates) && typeof geometry.coordinates[0] === "string") {
    return {
      type: "Point",
      coordinates: geometry.coordinates.map((text) => (typeof text === "string" ? parseCoordinate(text) : text)),
    };
  }
  // Esri JSON, as an ArcGIS service returns it.
  if ("x" in geometry) return { type: "Point", coordinates: [geometry.x, geometry.y] as Position };
  const { rings } = geometry;
  if (Array.isArray(rings) && rings.every((ring) => Array.isArray(ring) && ring.every(Array.isArray)))
    return polygonsOfRings(rings);
  return geometry as unknown as Geometry;
}

/** A plain record names its position as a table does. */
function addRecord(rows: Rows, number: number, record: JsonObject): void {
  const keys = Object.keys(record);
  const textAt = (at: number): string => (typeof record[keys[at]] === "object" ? "" : String(record[keys[at]]).trim());
  const axes = axisColumns(keys, Boolean(rows.options.crs));
  const geometry: Geometry | undefined = axes
    ? { type: "Point", coordinates: [axes.x, axes.y].map((at) => parseCoordinate(textAt(at))) }
    : keys.map((_, at) => geometryInCell(textAt(at))).find(Boolean);
  if (axes && !rows.options.plain) for (const at of [axes.x, axes.y]) delete record[keys[at]];
  setProperties(rows, record);
  rows.addGeometry(number, geometry);
}

function addItem(rows: Rows, number: number, item: JsonObject): void {
  const properties = [item.properties, item.attributes].find(isObject) ?? {};
  if (isShakeMapStation(properties)) addShakeMapStation(rows, number, properties, item.geometry as Geometry);
  else if ("geometry" in item || item.type === "Feature") {
    if (typeof item.id === "string" || typeof item.id === "number")
      rows.set("id" in properties ? "feature id" : "id", String(item.id));
    setProperties(rows, properties);
    rows.addGeometry(number, geometryOf(item.geometry));
  } else if ("type" in item && ("coordinates" in item || "geometries" in item))
    rows.addGeometry(number, geometryOf(item));
  else addRecord(rows, number, item);
}

function declaredCrs({ crs, spatialReference }: JsonObject): string | undefined {
  const { name, code } = isObject(crs) && isObject(crs.properties) ? crs.properties : ({} as JsonObject);
  const { latestWkid, wkid, wkt } = isObject(spatialReference) ? spatialReference : ({} as JsonObject);
  return [name, code, crs, latestWkid, wkid, wkt]
    .find((value) => typeof value === "string" || typeof value === "number")
    ?.toString();
}

/** GeoJSON, GeoJSON Lines, Esri JSON, lists of records, and ShakeMap's rupture and stations. */
export async function readGeoJson(source: ByteSource, rows: Rows): Promise<void> {
  let part = rows.startPart("GeoJSON", "feature");
  let number = 0;
  let first: JsonObject[] = [];
  const add = (item: unknown): void => {
    number++;
    if (!isObject(item)) rows.addFault(number, "It is not a feature.");
    else addItem(rows, number, item);
    if (isObject(item) && "geometry" in item && first.length < RUPTURE_FEATURES) first.push(item);
  };

  const items = new JsonItems(
    (text) => add(parseJson(text, `Feature ${number + 1}`)),
    (text, hadList) => {
      const outer = parseJson(text, hadList ? "The file" : `Feature ${number + 1}`) as JsonObject;
      if (outer.type === "Topology") throw new InputError("It is TopoJSON. Save it as GeoJSON.");
      part.crs = declaredCrs(outer) ?? part.crs;
      if (!hadList) return add(outer);
      if (isRupture(outer)) rows.rupture = ruptureOf(outer, first);
      if (
        outer.exceededTransferLimit ||
        (isObject(outer.properties) && outer.properties.exceededTransferLimit) ||
        outer.next
      ) {
        rows.warnings.add("The file says that it is only one page of a longer list. Download the rest too.");
      }
      first = [];
      part = rows.startPart("GeoJSON", "feature");
    },
  );
  for await (const text of textOf(source)) items.write(text);
  items.end();
}
