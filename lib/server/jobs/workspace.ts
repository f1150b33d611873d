import { randomUUID } from "node:crypto";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blobToFile, fileToBlob } from "../database/blobs";
import type { Database } from "../database/database";

const PREFIX = "aftermap-job-";
/** Longer than any job may run. */
const ABANDONED_MS = 86_400_000;

/** A job's scratch folder. Large data passes between the database and worker threads as files, never through the host's memory. */
export interface Workspace {
  newPath(): string;
  /** The path of a copy of the blob. */
  fetch(blobId: string): Promise<string>;
  /** The id of a new blob with the file's bytes. */
  store(path: string): Promise<string>;
  remove(): Promise<void>;
}

export async function openWorkspace(database: Database, signal: AbortSignal): Promise<Workspace> {
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  const copies = new Map<string, string>();
  const newPath = (): string => join(folder, randomUUID());
  return {
    newPath,
    async fetch(blobId) {
      let path = copies.get(blobId);
      if (!path) {
        path = newPath();
        await blobToFile(database, blobId, path, signal);
        copies.set(blobId, path);
      }
      return path;
    },
    async store(path) {
      const blobId = await fileToBlob(database, path, signal);
      copies.set(blobId, path);
      return blobId;
    },
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** A process that is killed leaves its folders behind. Those of other users are not ours to remove. */
export async function removeAbandonedWorkspaces(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((name) => name.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    await stat(folder)
      .then(({ mtimeMs }) => (Date.now() - mtimeMs > ABANDONED_MS ? rm(folder, { recursive: true }) : undefined))
      .catch(() => {});
  }
}
