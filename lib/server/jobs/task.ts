// Both ends of a task: heavy work apart from the server, which can be stopped at any point and gives all its memory back.
import { fork } from "node:child_process";
import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "@/lib/formats/input-error";
import { workerPath } from "@/lib/installation/package-path";
import type { Progress } from "@/lib/threads/progress";
import type { TaskMessage, TaskOrder } from "./task-messages";

/** `interim` sends results that are worth showing before the end. */
export type Task<Input, Output> = (
  input: Input,
  progress: Progress,
  interim: (result: object) => void,
) => Promise<Output>;

export interface TaskHooks {
  signal: AbortSignal;
  progress: Progress;
  interim?: (result: object) => void;
}

/** The task's own code threw, so running it again would not help. */
export class TaskCrash extends Error {
  constructor(
    stack: string,
    readonly code?: string,
  ) {
    super(stack);
  }
}

/** The body of a `NAME.worker.ts`, which also exports the task's type for `runTask`. */
export async function serveTask<Input, Output>(task: Task<Input, Output>): Promise<void> {
  const send = (message: TaskMessage<Output>): void => parentPort?.postMessage(message);
  try {
    send({
      output: await task(
        workerData,
        (...progress) => send({ progress }),
        (interim) => send({ interim }),
      ),
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    send({ refused: { message: error.message, needs: error.needs } });
  }
}

export async function runTask<Served extends Task<never, unknown>>(
  name: string,
  input: Parameters<Served>[0],
  { signal, progress, interim }: TaskHooks,
): Promise<Awaited<ReturnType<Served>>> {
  type Output = Awaited<ReturnType<Served>>;
  // Not at the top: every task loads this file too, and has no use for the settings.
  const { SETTINGS } = await import("../settings");
  signal.throwIfAborted();
  const child = fork(workerPath("task-process"), {
    serialization: "advanced",
    execArgv: [],
    signal,
    killSignal: "SIGKILL",
  });
  try {
    return await new Promise<Output>((resolve, reject) => {
      child.on("message", (message: TaskMessage<Output>) => {
        if ("progress" in message) progress(...message.progress);
        else if ("interim" in message) interim?.(message.interim);
        else if ("output" in message) resolve(message.output);
        else if ("refused" in message) reject(new InputError(message.refused.message, message.refused.needs));
        else reject(new TaskCrash(message.crashed.stack, message.crashed.code));
      });
      child.on("error", reject);
      child.on("close", (code, killer) =>
        reject(new Error(`The process of the ${name} task died (${killer ?? code}).`)),
      );
      child.send({ name, input, heapMb: SETTINGS.AFTERMAP_JOB_HEAP_MB } satisfies TaskOrder);
    });
  } finally {
    child.kill("SIGKILL");
  }
}
