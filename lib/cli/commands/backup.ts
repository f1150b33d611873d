import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Command } from "commander";
import { faultOfFile } from "@/lib/formats/bytes/byte-source";
import { type DatabaseFlags, databaseLocation, dataFolderOption } from "../database-flags";

export function register(program: Command): void {
  program
    .command("backup")
    .description("write everything to one file, also while the server runs")
    .argument("<file>", "where to write it")
    .addOption(dataFolderOption())
    .action(async (path: string, flags: DatabaseFlags) => {
      const { runAdminTask } = await import("@/lib/server/admin/run-admin-task");
      // Yesterday's backup of the same name stays until today's is whole. It holds homes and password hashes.
      const draft = `${path}.${process.pid}.part`;
      const file = createWriteStream(draft, { mode: 0o600, flush: true });
      try {
        await pipeline(runAdminTask(databaseLocation(flags), "backup", undefined), createGzip({ level: 1 }), file);
        await rename(draft, path);
      } catch (error) {
        await rm(draft, { force: true });
        throw "syscall" in (error as object) ? faultOfFile(path, error) : error;
      }
      console.error(`Wrote ${path}`);
    });
}
