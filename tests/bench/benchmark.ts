import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** One line of the report. */
export interface Timing {
  job: string;
  rows: number;
  seconds: number;
  peer?: { name: string; seconds: number };
  remark?: string;
}

export interface Bench {
  /** The sizes to run, small first. */
  sizes: number[];
  scratch(name: string): string;
  report(timing: Timing): void;
}

/** Each `NAME.bench.ts` in this folder exports one as `run`. */
export type Suite = (bench: Bench) => Promise<void>;

export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Runs a whole process, which must succeed. */
export function timeProcess(program: string, words: string[]) {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${program} ${words.join(" ")} failed: ${error ?? stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

function existing(folder: string | undefined, ...parts: string[]): string | null {
  return folder && existsSync(join(folder, ...parts)) ? join(folder, ...parts) : null;
}

/** A program of one of the conda environments under `PEERS`, or null if it is not installed. */
export function peerProgram(environment: string, program: string): string | null {
  return existing(process.env.PEERS, environment, "bin", program);
}

/** A script in `PEER_SCRIPTS`, or null. */
export function peerScript(name: string): string | null {
  return existing(process.env.PEER_SCRIPTS, name);
}
