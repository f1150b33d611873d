export const DISK_FULL = "The server's disk is full, so nothing was changed. Free some space and try again.";

/** From the file system, or from Postgres (53100), which Prisma passes on inside its own message. */
export function isDiskFull(error: unknown): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ENOSPC" || code === "53100" || /\b53100\b|no space left on device/i.test(message);
}
