import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import pg from "pg";
import { Api } from "./api";
import { BIN, scratchFolder } from "./command-line";

/** With this set, every test server gets a database of its own on that Postgres server. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

async function onPostgres(sql: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** Where a server keeps its data. It outlives the server, so that a test can start another on it. */
export async function createStorage() {
  const scratch = scratchFolder();
  const name = `aftermap_${randomUUID().replaceAll("-", "")}`;
  if (POSTGRES_URL) await onPostgres(`CREATE DATABASE ${name}`);
  return {
    dataFolder: scratch.path("data"),
    databaseUrl: POSTGRES_URL ? new URL(name, POSTGRES_URL).href : "",
    async remove() {
      if (POSTGRES_URL) await onPostgres(`DROP DATABASE ${name} WITH (FORCE)`);
      scratch.remove();
    },
  };
}

export type Storage = Awaited<ReturnType<typeof createStorage>>;

export interface ServerChoices {
  /** By default the server gets its own, which goes when it stops. */
  storage?: Storage;
  demo?: boolean;
  env?: Record<string, string>;
  bin?: string;
}

export interface TestServer {
  url: string;
  api: Api;
  process: ChildProcess;
  /** Everything that it has printed. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export async function startServer({ storage, demo = false, env, bin = BIN }: ServerChoices = {}): Promise<TestServer> {
  const { dataFolder, databaseUrl, remove } = storage ?? (await createStorage());
  const words = [bin, "serve", "--port", "0", "--data-dir", dataFolder, ...(demo ? [] : ["--no-demo"])];
  const child = spawn(process.execPath, words, { env: { ...process.env, DATABASE_URL: databaseUrl, ...env } });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /ready at (\S+)/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    child.once("close", (code) => reject(new Error(`The server ended with ${code}: ${output}`)));
  });
  return {
    url,
    api: new Api(url),
    process: child,
    output: () => output,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
      if (!storage) await remove();
    },
  };
}
