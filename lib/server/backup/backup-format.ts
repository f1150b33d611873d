import type { PoolClient } from "pg";

export const BACKUP_FORMAT = "aftermap-backup";
export const BACKUP_VERSION = 1;

/** A backup is gzipped JSON Lines: a header, each table's rows, each blob's chunks, and an end. */
export type BackupLine =
  | { format: string; version: number; release: string; madeAt: string; migrations: string[] }
  | { table: string; rows: object[] }
  | { blobId: string; index: number; base64: string }
  | { end: true };

/** Blobs travel chunk by chunk. Sessions and secrets belong to one installation, and a stolen backup should hold none. */
const LEFT_OUT = [
  "_prisma_migrations",
  "Blob",
  "BlobChunk",
  "Session",
  "Verification",
  "OneTimeLink",
  "PasswordGuesses",
  "Setting",
];

/** The tables that a backup holds, each after those that it refers to. From the catalogue, so a new one cannot be forgotten. */
export async function tablesInOrder(client: PoolClient, schema: string): Promise<string[]> {
  const { rows } = await client.query<{ name: string; needs: string[] }>(
    `SELECT relname AS name, ARRAY(SELECT other.relname::text FROM pg_constraint JOIN pg_class other ON other.oid = confrelid WHERE conrelid = own.oid AND confrelid <> own.oid) AS needs
     FROM pg_class own WHERE relkind = 'r' AND relnamespace = $1::regnamespace ORDER BY relname`,
    [schema],
  );
  const ordered = new Set<string>();
  const add = (name: string): void => {
    for (const needed of rows.find((row) => row.name === name)?.needs ?? []) add(needed);
    ordered.add(name);
  };
  for (const { name } of rows) add(name);
  return [...ordered].filter((name) => !LEFT_OUT.includes(name));
}
