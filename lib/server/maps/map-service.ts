import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import { fieldKey } from "@/lib/formats/rows/field-key";
import { unpackRecord } from "@/lib/formats/stored-record";
import { packagePath } from "@/lib/installation/package-path";
import { outlinesOf } from "@/lib/maps/area-levels";
import type { AreaLevel, ContourName, MapData, Totals } from "@/lib/maps/map-data";
import { findPlace, type PlaceDetail, placeDetail } from "@/lib/maps/place-detail";
import { type PublicMap, publicMap } from "@/lib/maps/public-map";
import { type SearchHit, searchBuildings, searchPlaces, searchPositions, type Town } from "@/lib/maps/search";
import { shapeTotals } from "@/lib/maps/shape-totals";
import { type TileAddress, vectorTile } from "@/lib/tiles/vector-tile";
import type { Backend } from "../backend";
import { readBlob } from "../database/blobs";
import { found } from "../http/refusal";

export interface MapKey {
  eventId: string;
  mapId: string;
  /** Left out for someone with an account. */
  audience?: "public" | "public with buildings";
}

/** What gives bytes gives them gzipped, from a cache. */
export interface MapService {
  data(key: Omit<MapKey, "audience">): Promise<MapData>;
  tile(key: MapKey, address: TileAddress): Promise<Uint8Array>;
  areas(key: MapKey, level: number): Promise<Uint8Array>;
  outlines(key: MapKey, level: number): Promise<Uint8Array>;
  contours(key: MapKey, name: ContourName): Promise<Uint8Array>;
  shocks(key: MapKey): Promise<Uint8Array>;
  place(key: Omit<MapKey, "audience">, place: string): Promise<PlaceDetail>;
  shape(key: Omit<MapKey, "audience">, corners: [number, number][]): Promise<Totals>;
  search(key: MapKey, text: string): Promise<SearchHit[]>;
}

const MEGABYTE = 2 ** 20;
/** A map of 300,000 buildings takes about 35 MB. */
const MAP_CACHE_BYTES = 256 * MEGABYTE;
/** However large: the latest, the one before it that tables compare with, and a pinned one. */
const FEWEST_MAPS = 3;
const ANSWER_CACHE_BYTES = 96 * MEGABYTE;

const compress = promisify(gzip);

async function loadTowns(): Promise<Town[]> {
  const rows: [string, number, number][] = JSON.parse(
    await readFile(packagePath("public", "map", "towns.json"), "utf8"),
  );
  return rows.map(([name, lon, lat]) => ({ name, key: fieldKey(name), at: [lon, lat] }));
}

export function mapService({ database }: Backend): MapService {
  const maps = new LRUCache<string, { map: MapData; bytes: number }, MapKey>({
    maxSize: MAP_CACHE_BYTES,
    sizeCalculation: ({ bytes }) => Math.min(bytes, Math.floor(MAP_CACHE_BYTES / FEWEST_MAPS)),
    ignoreFetchAbort: true,
    async fetchMethod(_, __, { context: { eventId, mapId } }) {
      const { dataId } = found(
        await database.prisma.mapVersion.findUnique({ where: { id: mapId, eventId }, select: { dataId: true } }),
        "map",
      );
      const packed = await readBlob(database, dataId);
      return { map: unpackRecord(packed), bytes: packed.length };
    },
  });
  const answers = new LRUCache<string, Uint8Array, () => Promise<Uint8Array>>({
    maxSize: ANSWER_CACHE_BYTES,
    sizeCalculation: ({ length }, name) => length + 2 * name.length + 200,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: make }) => make(),
  });
  let towns: Promise<Town[]> | undefined;

  const publicMaps = new WeakMap<MapData, PublicMap>();
  function publicOf(map: MapData): PublicMap {
    const derived = publicMaps.get(map) ?? publicMap(map);
    publicMaps.set(map, derived);
    return derived;
  }
  const levelsOf = ({ audience }: MapKey, map: MapData): AreaLevel[] => (audience ? publicOf(map) : map).levels;
  const tileOf = ({ audience }: MapKey, map: MapData, address: TileAddress): Uint8Array =>
    audience
      ? found(publicOf(map).tile(address, audience === "public with buildings"), "tile for this link")
      : vectorTile(map.places, map.index, address);

  const nameOf = ({ eventId, mapId }: MapKey): string => `${eventId}/${mapId}`;
  const data = async (key: MapKey): Promise<MapData> => (await maps.forceFetch(nameOf(key), { context: key })).map;
  const answer = (key: MapKey, name: string, make: (map: MapData) => Uint8Array | string): Promise<Uint8Array> =>
    answers.forceFetch(`${nameOf(key)}/${key.audience}/${name}`, {
      context: async () => compress(make(await data(key))),
    });
  const json = (key: MapKey, name: string, pick: (map: MapData) => unknown): Promise<Uint8Array> =>
    answer(key, name, (map) => JSON.stringify(found(pick(map), "part of this map")));

  return {
    data,
    tile: (key, address) => answer(key, `${address.z}/${address.x}/${address.y}`, (map) => tileOf(key, map, address)),
    areas: (key, level) => json(key, `areas/${level}`, (map) => levelsOf(key, map)[level]?.areas),
    outlines: (key, level) =>
      json(key, `outlines/${level}`, (map) => map.levels[level] && outlinesOf(levelsOf(key, map)[level])),
    contours: (key, name) => json(key, name, ({ contours }) => contours[name]),
    shocks: (key) => json(key, "shocks", ({ shocks }) => shocks),
    async place(key, place) {
      const map = await data(key);
      return placeDetail(map, found(findPlace(map, place), "building on this map"));
    },
    shape: async (key, corners) => shapeTotals(await data(key), corners),
    async search(key, text) {
      const map = await data(key);
      towns ??= loadTowns();
      return [
        ...searchPositions(text),
        ...(key.audience ? [] : searchBuildings(map, text)),
        ...searchPlaces(levelsOf(key, map), await towns, map.summary.bounds, text),
      ];
    },
  };
}
