import type { Database } from "./database";

const HOUR_MS = 3_600_000;
/** Longer than any job holds a blob before publishing it, and than any reader needs an old map. */
const UNUSED_BLOB_HOURS = 1;
const UNCONFIRMED_UPLOAD_HOURS = 7 * 24;

const hoursAgo = (hours: number): Date => new Date(Date.now() - hours * HOUR_MS);

/** Removes what was left pending by a crash, a cancel or an analyst who never confirmed. */
export async function sweep({ prisma, pool, isEmbedded }: Database): Promise<void> {
  await prisma.upload.deleteMany({
    where: { status: "pending", createdAt: { lt: hoursAgo(UNCONFIRMED_UPLOAD_HOURS) } },
  });
  // Maps with an estimate of their own are the event's history. The others only bridged the wait for one.
  await pool.query(
    `DELETE FROM "MapVersion" map WHERE "createdAt" < $1
     AND NOT EXISTS (SELECT FROM "Estimate" WHERE "mapId" = map.id) AND NOT EXISTS (SELECT FROM "Event" WHERE "mapId" = map.id)
     AND NOT EXISTS (SELECT FROM "Link" WHERE "mapId" = map.id)`,
    [hoursAgo(UNUSED_BLOB_HOURS)],
  );

  // The catalogue knows every column that refers to a blob, so a new table cannot be forgotten here.
  const { rows: references } = await pool.query<{ owner: string; name: string }>(
    `SELECT conrelid::regclass::text AS owner, quote_ident(attname) AS name
     FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
     WHERE confrelid = '"Blob"'::regclass AND conrelid <> '"BlobChunk"'::regclass`,
  );
  const unused = references.map(({ owner, name }) => `NOT EXISTS (SELECT FROM ${owner} WHERE ${name} = "Blob".id)`);
  const deleteOne = `DELETE FROM "Blob" WHERE id = (SELECT id FROM "Blob" WHERE "touchedAt" < $1 AND ${unused.join(" AND ")} LIMIT 1)`;
  while ((await pool.query(deleteOne, [hoursAgo(UNUSED_BLOB_HOURS)])).rowCount);

  // PGlite runs no autovacuum.
  if (isEmbedded) await pool.query("VACUUM");
}
