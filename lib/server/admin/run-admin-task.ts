import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/lib/formats/input-error";
import { type DatabaseLocation, openDatabase } from "../database/database";
import { askHost } from "./admin-socket";
import { type ADMIN_TASKS, startTask, type TaskName } from "./admin-tasks";

/** For any other task, a folder with no database is a slip of the hand. */
const MAY_START_AFRESH: TaskName[] = ["addAdmin", "restore"];

/** Runs a task in the host that has the embedded database open, or else opens the database itself. */
export async function* runAdminTask<Name extends TaskName>(
  location: DatabaseLocation,
  name: Name,
  input: Parameters<(typeof ADMIN_TASKS)[Name]>[1],
): AsyncGenerator<string | Uint8Array> {
  const { databaseUrl, dataFolder } = location;
  if (!databaseUrl) {
    const answer = await askHost(dataFolder, name, input);
    if (answer) return yield* answer;
    if (!MAY_START_AFRESH.includes(name) && !existsSync(join(dataFolder, "postgres")))
      throw new InputError(`There is no database in ${dataFolder}. Give the server's --data-dir, or DATABASE_URL.`);
  }
  const database = await openDatabase(location);
  try {
    yield* startTask(database, name, input);
  } finally {
    await database.close();
  }
}
