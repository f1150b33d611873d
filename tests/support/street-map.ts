import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fromGeojsonVt } from "@maplibre/vt-pbf";
import { Compression, TileType, zxyToTileId } from "pmtiles";

const [POINT, LINE, POLYGON] = [1, 2, 3];
const LAST_ZOOM = 12;
const HEADER_BYTES = 127;

const LAYER_NAMES = {
  protomaps: { roads: ["roads"], buildings: "buildings", places: "places" },
  openmaptiles: { roads: ["transportation", "transportation_name"], buildings: "building", places: "place" },
};
export type Schema = keyof typeof LAYER_NAMES;

/** An invented tile with a road, a lake, a building and a village. */
function streetLayers(schema: Schema) {
  const layer = (type: number, geometry: unknown[], tags = {}) => ({ features: [{ id: 1, type, geometry, tags }] });
  const square = (from: number, to: number) => [
    [from, to, to, from, from].map((x, at) => [x, at === 2 || at === 3 ? to : from]),
  ];
  const road = [[0, 4096].map((x) => [x, 2048])];
  const { roads, buildings, places } = LAYER_NAMES[schema];
  return {
    water: layer(POLYGON, square(200, 1200)),
    [buildings]: layer(POLYGON, square(2100, 2200)),
    [places]: layer(POINT, [[2048, 1900]], { name: "Çağlayan" }),
    ...Object.fromEntries(
      roads.map((name) => [name, layer(LINE, road, { name: "İnönü Caddesi", kind: "major_road", class: "primary" })]),
    ),
  };
}

export const streetTile = (schema: Schema) => Buffer.from(fromGeojsonVt(streetLayers(schema) as never, { version: 2 }));

const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) | 128, ...varint(value >> 7)]);

/** A PMTiles version 3 file in which every tile of the world, down to zoom 12, is that one tile. */
export function writeStreetArchive(path: string, schema: Schema) {
  const tile = streetTile(schema);
  // One entry: its first tile, how many tiles it stands for, its length, and its offset plus one.
  const directory = Buffer.from([1, 0, zxyToTileId(LAST_ZOOM + 1, 0, 0), tile.length, 1].flatMap(varint));
  const metadata = Buffer.from(
    JSON.stringify({ vector_layers: Object.keys(streetLayers(schema)).map((id) => ({ id })), attribution: "Invented" }),
  );
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("PMTiles\x03");
  let offset = HEADER_BYTES;
  for (const [section, length] of [directory.length, metadata.length, 0, tile.length].entries()) {
    header.writeUInt32LE(offset, 8 + 16 * section);
    header.writeUInt32LE(length, 16 + 16 * section);
    offset += length;
  }
  header.set([1, Compression.None, Compression.None, TileType.Mvt, 0, LAST_ZOOM], 96);
  for (const [at, degrees] of [30, 33, 45, 42].entries()) header.writeInt32LE(degrees * 1e7, 102 + 4 * at);
  writeFileSync(path, Buffer.concat([header, directory, metadata, tile]));
}

async function serve(answer: (path: string) => Promise<object | undefined>) {
  const server = createServer(async ({ url }, response) => {
    const body = await answer(url);
    response.writeHead(body ? 200 : 404, { "Access-Control-Allow-Origin": "*" });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, stop: () => server.close().closeAllConnections() };
}

/** A style on one local server, with its tiles on another. Its names clash with the damage layers' on purpose. */
export async function startStyleService() {
  const state = { isDown: false, tilesWaitFor: Promise.resolve(), asked: [] as string[] };
  const tiles = await serve(async (path) => {
    if (path === "/tiles.json") return { tiles: ["/{z}/{x}/{y}.pbf"], maxzoom: LAST_ZOOM, attribution: "Invented" };
    await state.tilesWaitFor;
    return streetTile("protomaps");
  });
  const label = { "text-field": "{name}", "text-font": ["Their Sans"], "icon-image": "dot" };
  const style = {
    version: 8,
    glyphs: "/fonts/{fontstack}/{range}.pbf",
    sprite: "/sprite",
    sources: { places: { type: "vector", url: `${tiles.origin}/tiles.json` } },
    layers: [
      { id: "land", type: "background", paint: { "background-color": "#eee" } },
      { id: "rupture", type: "line", source: "places", "source-layer": "roads" },
      { id: "names", type: "symbol", source: "places", "source-layer": "places", layout: label },
    ],
  };
  const styles = await serve(async (path) => {
    state.asked.push(path);
    const broken = { ...style, layers: [{ id: "lost", type: "line", source: "nowhere" }] };
    return state.isDown ? undefined : { "/style.json": style, "/broken.json": broken }[path];
  });
  return Object.assign(state, {
    origin: styles.origin,
    tileOrigin: tiles.origin,
    stop() {
      styles.stop();
      tiles.stop();
    },
  });
}
