import type { FaultCorner, Origin, Rupture } from "@/lib/shaking/shock";
import { InputError } from "../input-error";
import { parseDate } from "../meaning/parse-date";
import { isObject, type JsonObject } from "./json-items";

/** A ShakeMap `rupture.json` is GeoJSON with the origin in its metadata. */
export function isRupture(collection: JsonObject): boolean {
  return isObject(collection.metadata) && ("mag" in collection.metadata || "magnitude" in collection.metadata);
}

function within(name: string, value: unknown, lowest: number, highest: number): number {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  if (typeof number === "number" && number >= lowest && number <= highest) return number;
  throw new InputError(
    `The rupture's ${name} is ${JSON.stringify(value) ?? "missing"}. Expected a number from ${lowest} to ${highest}.`,
  );
}

function originOf(metadata: JsonObject): Origin {
  const time = new Date(typeof metadata.time === "string" ? parseDate(metadata.time) : Number.NaN);
  return {
    lon: within("longitude", metadata.lon, -180, 180),
    lat: within("latitude", metadata.lat, -90, 90),
    depthKm: within("depth in km", metadata.depth, -10, 800),
    magnitude: within("magnitude", metadata.mag ?? metadata.magnitude, 0, 10),
    rakeDeg: metadata.rake == null || metadata.rake === "" ? null : within("rake", metadata.rake, -360, 360),
    time: time.toJSON(),
  };
}

function listOf(value: unknown): unknown[] {
  if (!Array.isArray(value))
    throw new InputError("The rupture's coordinates are not lists of [longitude, latitude, depth].");
  return value;
}

function ringOf(corners: unknown): FaultCorner[] {
  const ring = listOf(corners)
    .map(listOf)
    .map(
      ([lon, lat, depth]): FaultCorner => [
        within("corner longitude", lon, -360, 360),
        within("corner latitude", lat, -90, 90),
        within("corner depth in km", depth, -10, 800),
      ],
    );
  if (ring.length > 0 && String(ring[0]) !== String(ring.at(-1))) ring.push(ring[0]);
  if (ring.length < 5 || ring.length % 2 === 0) {
    throw new InputError(
      "Each ring of a rupture must run along the top edge and back along the bottom, with as many corners on each.",
    );
  }
  return ring;
}

/** Every ring is a fault plane of its own, where GeoJSON would call the second one a hole. */
export function ruptureOf(collection: JsonObject, features: JsonObject[]): Rupture {
  const rings = features.flatMap(({ geometry }) => {
    if (!isObject(geometry) || geometry.type === "Point") return [];
    if (geometry.type === "Polygon") return listOf(geometry.coordinates);
    if (geometry.type === "MultiPolygon") return listOf(geometry.coordinates).flatMap(listOf);
    throw new InputError(
      `The rupture is a ${JSON.stringify(geometry.type)}. Expected ShakeMap's polygons with depths, or a point.`,
    );
  });
  return { origin: originOf(collection.metadata as JsonObject), rings: rings.map(ringOf) };
}
