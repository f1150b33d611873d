// PGlite mixes up the statements of two connections, so a command asks the running host to do its work.
import { once } from "node:events";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, request } from "node:http";
import { dirname, join } from "node:path";
import { json, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/formats/input-error";
import type { Database } from "../database/database";
import { startTask, type TaskName } from "./admin-tasks";

const BAD_INPUT = 422;

/** This file names the socket, whose own path may be no longer than about 100 bytes. */
const pointerIn = (dataFolder: string): string => join(dataFolder, "admin-socket");

/** Returns what closes the socket. Only this user can enter its folder, which is all the authorisation it has. */
export async function serveAdminTasks(database: Database, dataFolder: string): Promise<() => Promise<void>> {
  if (!database.privateFolder) return async () => {};
  const socketPath = join(database.privateFolder, "admin");
  const server = createServer(async (asked, answer) => {
    try {
      const { name, input } = (await json(asked)) as { name: TaskName; input: unknown };
      const pieces = startTask(database, name, input)[Symbol.asyncIterator]();
      // A task refuses before its first piece. A later failure breaks the connection.
      const first = await pieces.next();
      answer.write(first.value ?? "");
      await pipeline({ [Symbol.asyncIterator]: () => pieces }, answer);
    } catch (error) {
      if (answer.headersSent) answer.destroy();
      else answer.writeHead(error instanceof InputError ? BAD_INPUT : 500).end((error as Error).message);
    }
  });
  await once(server.listen(socketPath), "listening");
  await writeFile(pointerIn(dataFolder), socketPath);
  return async () => {
    server.close().closeAllConnections();
    await rm(pointerIn(dataFolder), { force: true });
  };
}

async function send(dataFolder: string, task: object): Promise<IncomingMessage | null> {
  const socketPath = await readFile(pointerIn(dataFolder), "utf8");
  // After a crash the pointer is stale, and another user may have taken the folder's name.
  if ((await stat(dirname(socketPath))).uid !== (await stat(pointerIn(dataFolder))).uid) return null;
  const [answer] = await once(
    request({ socketPath, method: "POST", agent: false }).end(JSON.stringify(task)),
    "response",
  );
  return answer;
}

/** The task's output, or null if no host is running on this folder. */
export async function askHost(dataFolder: string, name: TaskName, input: unknown): Promise<IncomingMessage | null> {
  const answer = await send(dataFolder, { name, input }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ECONNREFUSED") return null;
    throw error.code === "EACCES" ? new InputError(`Run this as the user who owns ${dataFolder}.`) : error;
  });
  if (!answer || answer.statusCode === 200) return answer;
  throw new (answer.statusCode === BAD_INPUT ? InputError : Error)(await text(answer));
}
