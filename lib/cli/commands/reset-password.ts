import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { type DatabaseFlags, databaseLocation, dataFolderOption } from "../database-flags";
import { publicUrlOption } from "../site-flags";

export function register(program: Command): void {
  program
    .command("reset-password")
    .description("print a one-time link with which a user chooses a new password")
    .argument("<email>", "the account's e-mail address")
    .addOption(dataFolderOption())
    .addOption(publicUrlOption())
    .action(async (email: string, flags: DatabaseFlags & { publicUrl?: URL }) => {
      const { runAdminTask } = await import("@/lib/server/admin/run-admin-task");
      console.log(
        await text(runAdminTask(databaseLocation(flags), "resetPassword", { email, origin: flags.publicUrl?.origin })),
      );
    });
}
