import { resolve } from "node:path";
import { Option } from "commander";
import type { DatabaseLocation } from "@/lib/server/database/database";
import { SETTINGS } from "@/lib/server/settings";

export interface DatabaseFlags {
  dataDir: string;
}

export function dataFolderOption(): Option {
  return new Option("--data-dir <folder>", "where the embedded database lives").default("aftermap-data");
}

export function databaseLocation({ dataDir }: DatabaseFlags): DatabaseLocation {
  return { dataFolder: resolve(dataDir), databaseUrl: SETTINGS.DATABASE_URL };
}
