import type { TileAddress } from "@/lib/tiles/vector-tile";
import { found } from "../http/refusal";
import { log } from "../log";
import type { RemoteStyle } from "./remote-style";
import type { StreetTiles, TileArchive } from "./tile-archive";

/** Null for the built-in one. */
export type Basemap = RemoteStyle | StreetTiles | null;

export interface BasemapService {
  describe(): Promise<Basemap>;
  /** Gzipped. */
  tile(address: TileAddress): Promise<Uint8Array>;
  /** What pages must be allowed to fetch from, as far as is known yet. */
  origins(): string[];
}

type Opened = { description: Basemap; origins?: string[] } & Partial<Pick<TileArchive, "tile">>;

const RETRY_MS = 60_000;
/** Tile services move their tiles now and then. A file stays open. */
const STYLE_LIFE_MS = 3_600_000;

async function openBasemap(setting: string): Promise<Opened> {
  if (!/^https?:\/\//i.test(setting)) return (await import("./tile-archive")).openTileArchive(setting);
  const { fetchRemoteStyle, tileOrigins } = await import("./remote-style");
  const description = await fetchRemoteStyle(setting);
  return { description, origins: [...new Set([new URL(setting).origin, ...tileOrigins(description)])] };
}

/** `setting` is the address of a MapLibre style or the path of a PMTiles file. Nothing ever waits for it but its own routes. */
export function basemapService(setting: string | undefined): BasemapService {
  let current: Opened = { description: null };
  async function refresh(setting: string): Promise<void> {
    let waitMs = STYLE_LIFE_MS;
    try {
      current = await openBasemap(setting);
    } catch (error) {
      // The setting itself may hold a key, so it stays out of the log.
      const reason = (error as Error).message.replaceAll(setting, "AFTERMAP_BASEMAP");
      log.warn({ reason }, "AFTERMAP_BASEMAP could not be read, and will be tried again in a minute");
      waitMs = RETRY_MS;
    }
    if (!current.tile) setTimeout(refresh, waitMs, setting).unref();
  }
  const firstTry = setting ? refresh(setting) : undefined;

  return {
    async describe() {
      await firstTry;
      return current.description;
    },
    async tile(address) {
      await firstTry;
      return found(current.tile, "street map on this server")(address);
    },
    origins: () => current.origins ?? [],
  };
}
