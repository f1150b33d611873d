import { statfs } from "node:fs/promises";

export const DISK_FULL = "The server's disk is full, so nothing was changed. Free some space and try again.";

/** From the file system, or from Postgres (53100), which Prisma passes on inside its own message. */
export function isDiskFull(error: unknown): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ENOSPC" || code === "53100" || /\b53100\b|no space left on device/i.test(message);
}

/** Postgres cannot go on once its log finds no room, and that grows by files of 16 MB. */
const RESERVE_BYTES = 128 * 2 ** 20;

/** Fails as a full disk does, while the database can still work. */
export async function keepReserve(folder: string): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < RESERVE_BYTES) throw Object.assign(new Error(DISK_FULL), { code: "ENOSPC" });
}
