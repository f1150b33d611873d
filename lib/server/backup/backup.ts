import { escapeIdentifier } from "pg";
import { VERSION } from "@/lib/installation/version";
import { blobIsUsed, streamBlob } from "../database/blobs";
import type { Database } from "../database/database";
import { migrationNames } from "../database/migrate";
import { inTransaction } from "../database/transaction";
import { BACKUP_FORMAT, BACKUP_VERSION, type BackupLine, tablesInOrder } from "./backup-format";

const ROWS_PER_LINE = 200;

const line = (content: BackupLine): string => `${JSON.stringify(content)}\n`;

/** The rows are small, and are read in one short transaction. The blobs that they refer to never change, and follow at leisure. */
export async function* backup(database: Database): AsyncGenerator<string> {
  const { pool } = database;
  const isUsed = await blobIsUsed(pool);
  const { tables, blobIds } = await inTransaction(pool, async (client) => {
    await client.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    const tables = new Map<string, object[]>();
    for (const table of await tablesInOrder(client, "public")) {
      tables.set(
        table,
        (await client.query(`SELECT to_json(own) AS row FROM ${escapeIdentifier(table)} own`)).rows.map(
          ({ row }) => row,
        ),
      );
    }
    return {
      tables,
      blobIds: (await client.query<{ id: string }>(`SELECT id FROM "Blob" WHERE ${isUsed}`)).rows.map(({ id }) => id),
    };
  });
  // Keeps the sweep off any that fall out of use meanwhile.
  await database.prisma.blob.updateMany({ where: { id: { in: blobIds } }, data: { touchedAt: new Date() } });

  yield line({
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    release: VERSION,
    madeAt: new Date().toISOString(),
    migrations: await migrationNames(),
  });
  yield line({ table: "Blob", rows: blobIds.map((id) => ({ id, touchedAt: new Date() })) });
  for (const [table, rows] of tables) {
    for (let first = 0; first < rows.length; first += ROWS_PER_LINE)
      yield line({ table, rows: rows.slice(first, first + ROWS_PER_LINE) });
  }
  for (const blobId of blobIds) {
    let index = 0;
    for await (const chunk of streamBlob(database, blobId))
      yield line({ blobId, index: index++, base64: chunk.toString("base64") });
  }
  yield line({ end: true });
}
