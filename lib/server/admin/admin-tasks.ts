import { backup } from "../backup/backup";
import { restore } from "../backup/restore";
import type { Database } from "../database/database";
import { addAdmin, resetPassword } from "./account-tasks";

/** It runs wherever the database is open. Its input travels as JSON, and its output as a stream of any length. */
export type AdminTask<Input> = (database: Database, input: Input) => AsyncIterable<string | Uint8Array>;

export const ADMIN_TASKS = { addAdmin, resetPassword, backup, restore };

export type TaskName = keyof typeof ADMIN_TASKS;

export function startTask(database: Database, name: TaskName, input: unknown): ReturnType<AdminTask<unknown>> {
  return (ADMIN_TASKS[name] as AdminTask<unknown>)(database, input);
}
