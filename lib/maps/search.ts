import { textAt } from "@/lib/damage/buildings";
import { fieldKey } from "@/lib/formats/rows/field-key";
import { haversineKm } from "@/lib/shaking/sphere";
import type { Bounds } from "./bounds";
import type { AreaLevel, MapData } from "./map-data";
import { idAt, placesWithId } from "./packed-ids";
import { placeKey } from "./place-detail";

type At = [lon: number, lat: number];

export type SearchHit = { name: string; within?: string } & (
  | { kind: "area"; id: string; level: number; bounds: Bounds }
  | { kind: "building"; key: string; at: At }
  | { kind: "town" | "position"; at: At }
);

export interface Town {
  name: string;
  key: string;
  at: At;
}

const MOST_OF_A_KIND = 5;
/** A namesake on another continent is no answer. */
const TOWN_REACH_KM = 600;
const TWO_NUMBERS = /^(-?\d{1,3}[.,]\d+)°?\s*[,;\s]\s*(-?\d{1,3}[.,]\d+)°?$/;

const centreOf = ([west, south, east, north]: Bounds): At => [(west + east) / 2, (south + north) / 2];

/** Both orders are offered, since ranges cannot tell them apart here. Latitude first is what phones copy. */
export function searchPositions(text: string): SearchHit[] {
  const [first, second] =
    TWO_NUMBERS.exec(text)
      ?.slice(1)
      .map((number) => Number(number.replace(",", "."))) ?? [];
  const orders: At[] = [
    [second, first],
    [first, second],
  ];
  return orders
    .filter(([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 85)
    .map(([lon, lat]) => ({
      kind: "position",
      at: [lon, lat],
      name: `${Math.abs(lat)}°${lat < 0 ? "S" : "N"} ${Math.abs(lon)}°${lon < 0 ? "W" : "E"}`,
    }));
}

export function searchBuildings(map: MapData, text: string): SearchHit[] {
  return placesWithId(map.ids, text, MOST_OF_A_KIND).map((place) => ({
    kind: "building",
    name: idAt(map.ids, place),
    within: textAt(map.traits.district, place),
    key: placeKey(map, place),
    at: [map.places.lon[place], map.places.lat[place]],
  }));
}

export function searchPlaces(levels: AreaLevel[], towns: Town[], bounds: Bounds | null, text: string): SearchHit[] {
  const key = fieldKey(text);
  if (!key) return [];
  const areas = levels.flatMap((level, index) =>
    level.areas
      .filter(({ name }) => fieldKey(name).startsWith(key))
      .map(
        ({ id, name, parentId, bounds }): SearchHit => ({
          kind: "area",
          id,
          name,
          bounds,
          level: index,
          within: levels[index - 1]?.areas.find((area) => area.id === parentId)?.name,
        }),
      ),
  );
  const near = towns.filter(
    (town) => town.key.startsWith(key) && (!bounds || haversineKm(...town.at, ...centreOf(bounds)) < TOWN_REACH_KM),
  );
  return [
    ...areas.slice(0, MOST_OF_A_KIND),
    ...near.slice(0, MOST_OF_A_KIND).map(({ name, at }): SearchHit => ({ kind: "town", name, at })),
  ];
}
