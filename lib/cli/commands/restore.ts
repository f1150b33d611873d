import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { type DatabaseFlags, databaseLocation, dataFolderOption } from "../database-flags";

export function register(program: Command): void {
  program
    .command("restore")
    .description("load a backup, also while the server runs; with DATABASE_URL it moves to a Postgres server")
    .argument("<file>", "what `aftermap backup` wrote")
    .addOption(dataFolderOption())
    .option("--replace", "lose the accounts and events that the installation holds now")
    .action(async (path: string, { replace = false, ...flags }: DatabaseFlags & { replace?: boolean }) => {
      const { runAdminTask } = await import("@/lib/server/admin/run-admin-task");
      console.log(await text(runAdminTask(databaseLocation(flags), "restore", { path: resolve(path), replace })));
    });
}
