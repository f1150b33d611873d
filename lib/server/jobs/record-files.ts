import { readFileSync, writeFileSync } from "node:fs";
import { packRecord, unpackRecord } from "@/lib/formats/stored-record";

// These block, so they are for tasks and never for the host.

export function loadRecord<Stored>(path: string): Stored {
  return unpackRecord(readFileSync(path));
}

export function saveRecord(path: string, record: unknown): void {
  writeFileSync(path, packRecord(record));
}
