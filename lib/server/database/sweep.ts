import { blobIsUsed } from "./blobs";
import type { Database } from "./database";

const HOUR_MS = 3_600_000;
/** Longer than any job holds a blob before publishing it, and than any reader needs an old map. */
const UNUSED_BLOB_HOURS = 1;
const UNCONFIRMED_UPLOAD_HOURS = 7 * 24;

/** For each event. Each holds a whole map, and every import makes one. */
export const KEPT_ESTIMATES = 100;

const hoursAgo = (hours: number): Date => new Date(Date.now() - hours * HOUR_MS);

/** Removes what was left pending by a crash, a cancel or an analyst who never confirmed. */
export async function sweep({ prisma, pool, isEmbedded }: Database): Promise<void> {
  await prisma.upload.deleteMany({
    where: { status: "pending", createdAt: { lt: hoursAgo(UNCONFIRMED_UPLOAD_HOURS) } },
  });
  // Maps with an estimate of their own are the event's history. The others only bridged the wait for one.
  await pool.query(
    `DELETE FROM "MapVersion" map WHERE "createdAt" < $1
     AND id NOT IN (SELECT id FROM "MapVersion" JOIN "Estimate" ON "mapId" = id WHERE "eventId" = map."eventId" ORDER BY "createdAt" DESC LIMIT ${KEPT_ESTIMATES})
     AND NOT EXISTS (SELECT FROM "Event" WHERE "mapId" = map.id)
     AND NOT EXISTS (SELECT FROM "Link" WHERE "mapId" = map.id)`,
    [hoursAgo(UNUSED_BLOB_HOURS)],
  );

  const deleteOne = `DELETE FROM "Blob" WHERE id = (SELECT id FROM "Blob" WHERE "touchedAt" < $1 AND NOT ${await blobIsUsed(pool)} LIMIT 1)`;
  while ((await pool.query(deleteOne, [hoursAgo(UNUSED_BLOB_HOURS)])).rowCount);

  // PGlite runs no autovacuum.
  if (isEmbedded) await pool.query("VACUUM");
}
