// The embedded database's own process, since PGlite blocks whichever thread runs it.
import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { tryLock } from "fs-native-extensions";

export type EmbeddedMessage = "ready" | "locked";

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number }) => void };
}

const [dataFolder, socketPath] = process.argv.slice(2);
const cluster = join(dataFolder, "postgres");
const send = (message: EmbeddedMessage): unknown => process.send?.(message);

/** PGlite has no lock of its own. The kernel frees this one when the process ends, however it ends. */
async function lockFolder(): Promise<boolean> {
  const descriptor = openSync(join(dataFolder, "lock"), "a+");
  // The database of a server that has just stopped may still be closing.
  for (let tries = 0; tries < 30; tries++) {
    if (tryLock(descriptor)) return true;
    await setTimeout(100);
  }
  return false;
}

/** Built aside and renamed, so that a crash never leaves half a cluster. */
async function createCluster(): Promise<void> {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of readdirSync(draft, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const descriptor = openSync(join(entry.parentPath, entry.name), "r+");
    fsyncSync(descriptor);
    closeSync(descriptor);
  }
  renameSync(draft, cluster);
}

/** Left alone, PGlite turns flushing off (-F), and its file system ignores fsync. */
async function openDurably(): Promise<PGlite> {
  const startParams = [...PGlite.defaultStartParams.filter((word) => word !== "-F"), "-c", "wal_sync_method=fsync"];
  const database = await PGlite.create(cluster, { startParams });
  (database.Module as unknown as { NODEFS: NodeFileSystem }).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
  };
  return database;
}

// Ctrl-C reaches the whole process group, but the host needs its database until it has wound down.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
const hostIsGone = new Promise((resolve) => (process.connected ? process.once("disconnect", resolve) : resolve(null)));

if (await lockFolder()) {
  if (!existsSync(cluster)) await createCluster();
  const db = await openDurably();
  rmSync(socketPath, { force: true });
  // The host uses one connection, and opens another after an error.
  const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 4 });
  await server.start();
  if (process.connected) send("ready");
  await hostIsGone;
  await server.stop();
  await db.close();
} else {
  send("locked");
  await hostIsGone;
}
rmSync(dirname(socketPath), { recursive: true, force: true });
process.exit(0);
