import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";

interface Flags {
  port: number;
  host: string;
  dataDir: string;
  demo: boolean;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a whole number up to 65535.");
  return Number(text);
}

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the dashboard; DATABASE_URL switches from the embedded database to a Postgres server")
    .addOption(new Option("--port <number>", "0 takes any free port").default(3000).env("PORT").argParser(parsePort))
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--data-dir <folder>", "where the embedded database lives", "aftermap-data")
    .option("--no-demo", "do not load the simulated event on the first start")
    .action(async ({ port, host, dataDir, demo }: Flags) => {
      const { startHost } = await import("@/lib/server/host");
      const { url, stop } = await startHost({
        port,
        host,
        dataFolder: resolve(dataDir),
        databaseUrl: process.env.DATABASE_URL,
        demonstration: demo,
      });
      console.log(`Aftermap is ready at ${url}`);
      await new Promise((stopped) => process.once("SIGINT", stopped).once("SIGTERM", stopped));
      await stop();
      // Next leaves timers running.
      process.exit(0);
    });
}
