import type { Command } from "commander";
import { InputError } from "@/lib/formats/input-error";
import { untilStopped } from "../until-stopped";

export function register(program: Command): void {
  program
    .command("worker")
    .description("take jobs from the Postgres server of DATABASE_URL, and serve no pages")
    .action(async () => {
      const { DATABASE_URL: databaseUrl } = (await import("@/lib/server/settings")).SETTINGS;
      if (!databaseUrl)
        throw new InputError("A worker needs DATABASE_URL: the embedded database belongs to one server.");
      const backend = await (await import("@/lib/server/open-backend")).openBackend({ databaseUrl, dataFolder: "" });
      console.log("The Aftermap worker is ready");
      await untilStopped();
      await backend.close();
    });
}
