import { resolve } from "node:path";
import { Option } from "commander";
import type { DatabaseLocation } from "@/lib/server/database/database";

export interface DatabaseFlags {
  dataDir: string;
}

export function dataFolderOption(): Option {
  return new Option("--data-dir <folder>", "where the embedded database lives").default("aftermap-data");
}

export function databaseLocation({ dataDir }: DatabaseFlags): DatabaseLocation {
  return { dataFolder: resolve(dataDir), databaseUrl: process.env.DATABASE_URL };
}
