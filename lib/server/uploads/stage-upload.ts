import { createHash } from "node:crypto";
import { writeBlob } from "../database/blobs";
import type { Database } from "../database/database";
import { recordJob } from "../jobs/enqueue";
import type { JobView } from "../jobs/job";
import { previewJob } from "./preview-job";

export interface Staged {
  uploadId: string;
  /** Its preview. Null if the event has these very bytes already. */
  job: JobView | null;
}

/** Keeps a file aside from the event, and records the job that previews it. */
export async function stageUpload(
  database: Database,
  eventId: string,
  fileName: string,
  bytes: AsyncIterable<Uint8Array>,
): Promise<Staged> {
  const hash = createHash("sha256");
  const originalId = await writeBlob(database, bytes, hash);
  const sha256 = hash.digest("hex");
  return database.prisma.$transaction(async (transaction) => {
    const data = { eventId, fileName, sha256, originalId, options: {} };
    const [created] = await transaction.upload.createManyAndReturn({ data, skipDuplicates: true });
    if (created) {
      const key = { eventId, uploadId: created.id };
      return {
        uploadId: created.id,
        job: await recordJob(transaction, previewJob, key, { eventId, subjectId: created.id }),
      };
    }
    await transaction.blob.delete({ where: { id: originalId } });
    const { id } = await transaction.upload.findUniqueOrThrow({
      where: { eventId_sha256: { eventId, sha256 } },
      select: { id: true },
    });
    return { uploadId: id, job: null };
  });
}
