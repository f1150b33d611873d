// Both ends of a task: heavy work in a thread of its own, which can be stopped at any point and gives all its memory back.
import { parentPort, Worker, workerData } from "node:worker_threads";
import { InputError } from "@/lib/formats/input-error";
import { workerPath } from "@/lib/installation/package-path";
import type { Progress } from "@/lib/threads/progress";
import type { Failure } from "./job";

/** `interim` sends results that are worth showing before the end. */
export type Task<Input, Output> = (
  input: Input,
  progress: Progress,
  interim: (result: object) => void,
) => Promise<Output>;

type Message<Output> =
  { progress: Parameters<Progress> } | { interim: object } | { output: Output } | { refused: Failure };

export interface TaskHooks {
  signal: AbortSignal;
  progress: Progress;
  interim?: (result: object) => void;
}

/** The body of a `NAME.worker.ts`, which also exports the task's type for `runTask`. */
export async function serveTask<Input, Output>(task: Task<Input, Output>): Promise<void> {
  const send = (message: Message<Output>): void => parentPort?.postMessage(message);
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
  signal.throwIfAborted();
  const worker = new Worker(workerPath(name), { workerData: input });
  const stop = (): unknown => worker.terminate();
  signal.addEventListener("abort", stop);
  try {
    return await new Promise<Output>((resolve, reject) => {
      worker.on("message", (message: Message<Output>) => {
        if ("progress" in message) progress(...message.progress);
        else if ("interim" in message) interim?.(message.interim);
        else if ("output" in message) resolve(message.output);
        else reject(new InputError(message.refused.message, message.refused.needs));
      });
      worker.on("error", reject);
      worker.on("exit", () => reject(signal.reason ?? new Error(`The ${name} task ended with no result.`)));
    });
  } finally {
    signal.removeEventListener("abort", stop);
    await worker.terminate();
  }
}
