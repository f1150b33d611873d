import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { PMTiles, TileType } from "pmtiles";
import type { Bounds } from "@/lib/maps/bounds";
import type { TileAddress } from "@/lib/tiles/vector-tile";

export interface StreetTiles {
  kind: "tiles";
  schema: "protomaps" | "openmaptiles";
  /** Changes with the file, so that browsers may keep its tiles. */
  version: string;
  minZoom: number;
  maxZoom: number;
  bounds: Bounds;
  attribution: string;
}

export interface TileArchive {
  description: StreetTiles;
  /** Gzipped, and empty where the file has none. */
  tile(address: TileAddress): Promise<Uint8Array>;
}

const compress = promisify(gzip);

export async function openTileArchive(path: string): Promise<TileArchive> {
  const file = await open(path);
  try {
    const archive = new PMTiles({
      getKey: () => path,
      async getBytes(offset, length) {
        const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset);
        return { data: buffer.buffer.slice(0, bytesRead) };
      },
    });
    const { tileType, minZoom, maxZoom, minLon, minLat, maxLon, maxLat } = await archive.getHeader();
    const metadata = (await archive.getMetadata()) as { vector_layers?: { id: string }[]; attribution?: string };
    const has = (layer: string): boolean => metadata.vector_layers?.some(({ id }) => id === layer) ?? false;
    if (tileType !== TileType.Mvt || !(has("roads") || has("transportation")))
      throw new Error("It holds no vector tiles in the Protomaps or OpenMapTiles schema.");
    const { size, mtimeMs } = await file.stat();
    return {
      description: {
        kind: "tiles",
        schema: has("roads") ? "protomaps" : "openmaptiles",
        version: `${size}-${Math.round(mtimeMs)}`,
        minZoom,
        maxZoom,
        bounds: [minLon, minLat, maxLon, maxLat],
        // Both schemas are made from OpenStreetMap, whose licence asks for credit.
        attribution: metadata.attribution || "© OpenStreetMap contributors",
      },
      async tile({ z, x, y }) {
        const stored = x < 2 ** z && y < 2 ** z ? await archive.getZxy(z, x, y) : undefined;
        return compress(stored?.data ?? new Uint8Array());
      },
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}
