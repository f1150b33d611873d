import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { escapeIdentifier, type PoolClient } from "pg";
import { InputError } from "@/lib/formats/input-error";
import type { Database } from "../database/database";
import { migrationNames, migrationSql } from "../database/migrate";
import { inTransaction } from "../database/transaction";
import { BACKUP_FORMAT, BACKUP_VERSION, type BackupLine, tablesInOrder } from "./backup-format";

type Header = Extract<BackupLine, { format: string }>;
type Rows = Extract<BackupLine, { table: string }>;

async function* linesOf(path: string): AsyncGenerator<BackupLine> {
  try {
    // Not readline, which would queue a thousand lines of a megabyte each while the database catches up.
    let rest = "";
    for await (const piece of pipeline(
      createReadStream(path),
      createGunzip({ chunkSize: 2 ** 20 }),
      () => {},
    ).setEncoding("utf8")) {
      const lines = `${rest}${piece}`.split("\n");
      rest = lines.pop() ?? "";
      for (const text of lines) yield JSON.parse(text);
    }
  } catch (error) {
    throw new InputError(`${path} is not a whole Aftermap backup (${(error as Error).message}). Nothing was changed.`);
  }
}

function checkHeader(first: BackupLine | undefined, known: string[]): Header {
  if (!first || !("format" in first) || first.format !== BACKUP_FORMAT)
    throw new InputError("This file is not an Aftermap backup.");
  if (first.version > BACKUP_VERSION || first.migrations.some((name) => !known.includes(name))) {
    throw new InputError(`This backup was made by a later Aftermap (${first.release}). Upgrade to restore it.`);
  }
  return first;
}

const insertInto = (table: string, json: string): string =>
  `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, ${json})`;

/** Rebuilds the tables as they were, in a schema of their own, and takes them through any later migrations. */
async function stageRows(client: PoolClient, header: Header, batches: Rows[], known: string[]): Promise<void> {
  await client.query("CREATE SCHEMA restoring; SET LOCAL search_path = restoring");
  for (const name of header.migrations) await client.query(await migrationSql(name));
  for (const { table, rows } of batches)
    await client.query(insertInto(escapeIdentifier(table), "$1"), [JSON.stringify(rows)]);
  for (const name of known.filter((name) => !header.migrations.includes(name)))
    await client.query(await migrationSql(name));
  await client.query("SET LOCAL search_path = public");
}

async function replaceRows(client: PoolClient): Promise<void> {
  const tables = (await tablesInOrder(client, "public")).map(escapeIdentifier);
  await client.query(`INSERT INTO "Blob" SELECT id, now() FROM restoring."Blob" ON CONFLICT (id) DO NOTHING`);
  await client.query(`TRUNCATE ${tables.join()} CASCADE`);
  // Through JSON, since each schema has its own enum types.
  for (const table of tables)
    await client.query(insertInto(table, `(SELECT json_agg(own) FROM restoring.${table} own)`));
  await client.query(
    `SELECT setval(pg_get_serial_sequence('"AuditEntry"', 'id'), coalesce(max(id), 0) + 1, false) FROM "AuditEntry"`,
  );
  await client.query("DROP SCHEMA restoring CASCADE");
}

/** Blobs go in first, where nothing refers to them yet. Then one transaction swaps every row, so a failure changes nothing. */
export async function* restore(
  { prisma, pool, checkRoom }: Database,
  { path, replace }: { path: string; replace: boolean },
): AsyncGenerator<string> {
  const holdings =
    (await prisma.event.count({ where: { simulated: false } })) +
    (await prisma.artifact.count()) +
    (await prisma.user.count());
  if (holdings > 0 && !replace)
    throw new InputError(
      "This installation already holds accounts or data. To lose them for the backup's, add --replace.",
    );

  const known = await migrationNames();
  const lines = linesOf(path);
  const header = checkHeader((await lines.next()).value, known);
  const batches: Rows[] = [];
  let isWhole = false;
  for await (const line of lines) {
    isWhole = "end" in line;
    if ("table" in line) batches.push(line);
    if (!("blobId" in line)) continue;
    await checkRoom();
    await pool.query(
      `WITH touched AS (INSERT INTO "Blob" (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET "touchedAt" = now())
       INSERT INTO "BlobChunk" VALUES ($1, $2, $3) ON CONFLICT ("blobId", index) DO UPDATE SET bytes = $3`,
      [line.blobId, line.index, Buffer.from(line.base64, "base64")],
    );
  }
  if (!isWhole) throw new InputError(`${path} is cut off. Nothing was changed.`);

  await inTransaction(pool, async (client) => {
    await stageRows(client, header, batches, known);
    await replaceRows(client);
  });
  yield `Restored the backup of ${header.madeAt}: ${await prisma.event.count()} events and ${await prisma.user.count()} accounts. Everyone must sign in again.`;
}
