import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { type DatabaseFlags, databaseLocation, dataFolderOption } from "../database-flags";
import { publicUrlOption } from "../site-flags";

export function register(program: Command): void {
  program
    .command("add-admin")
    .description(
      "make an admin's account, also before the first start, and print a one-time link to choose its password",
    )
    .argument("<email>", "the account's e-mail address")
    .option("--name <name>", "by default, what comes before the @")
    .addOption(dataFolderOption())
    .addOption(publicUrlOption())
    .action(async (email: string, flags: DatabaseFlags & { name?: string; publicUrl?: URL }) => {
      const { runAdminTask } = await import("@/lib/server/admin/run-admin-task");
      const input = { email, name: flags.name, origin: flags.publicUrl?.origin };
      console.log(await text(runAdminTask(databaseLocation(flags), "addAdmin", input)));
    });
}
