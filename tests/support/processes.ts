import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { BIN } from "./command-line";
import type { Storage } from "./server";

/** The children of a process, or those whose command line has this text. */
export function childrenOf(pid: number | undefined, text = ".") {
  return spawnSync("pgrep", ["-P", String(pid), "-f", text], { encoding: "utf8" })
    .stdout.split("\n")
    .filter(Boolean)
    .map(Number);
}

export async function startWorker({ databaseUrl }: Storage, env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [BIN, "worker"], {
    env: { ...process.env, DATABASE_URL: databaseUrl, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  await Promise.race([
    once(child.stdout, "data"),
    exited.then(([code]) => Promise.reject(new Error(`The worker ended with ${code}`))),
  ]);
  return {
    pid: child.pid,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
