import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { threadId } from "node:worker_threads";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Crew, spread, threadsWorthStarting } from "@/lib/threads/crew";
import { shared, sharedArray } from "@/lib/threads/shared-arrays";
import { meetingJob } from "@/tests/fixtures/threads/meeting-job";
import { scratchFolder } from "@/tests/support/command-line";

const folder = scratchFolder();
const builtWorker = (name: string) => folder.path("dist", "workers", `${name}.worker.js`);
vi.mock("@/lib/installation/package-path", async (original) => ({
  ...(await original()),
  workerPath: (name: string) => builtWorker(name),
}));

beforeAll(async () => {
  writeFileSync(folder.path("package.json"), '{"type": "module"}');
  const entryPoints = ["tests/fixtures/threads/*.worker.ts"];
  await build({ entryPoints, outdir: folder.path("dist", "workers"), bundle: true, platform: "node", format: "esm" });
});
afterAll(folder.remove);

const meeting = (party: number, steps = 1) => ({ arrivals: sharedArray(Int32Array, steps), party });

test("every task of every step runs once, on several threads, and outputs come in task order", () => {
  const input = meeting(3, 50);
  const crew = new Crew(meetingJob, input, 3);
  for (let step = 0; step < 50; step++) {
    const outputs = crew.run(7, step);
    expect(outputs.map((output) => output.slice(0, 2))).toEqual([0, 1, 2, 3, 4, 5, 6].map((task) => [task, step]));
    expect(new Set(outputs.map((output) => output[2])).size).toBe(3);
  }
  crew.stop();
  expect([...new Set(input.arrivals)]).toEqual([7]);
});

test("one thread needs no worker, and a worker that is not built is an error", () => {
  const unbuilt = { ...meetingJob, worker: "unbuilt" };
  expect(spread(unbuilt, meeting(1), { taskCount: 1, threads: 4 })).toEqual([[0, 0, threadId]]);
  expect(() => spread(unbuilt, meeting(1), { taskCount: 2, threads: 2 })).toThrow(/unbuilt/);
});

test("a resting caller leaves the tasks to as many workers, and still reports progress", () => {
  const fractions: number[] = [];
  const progress = (fraction: number) => fractions.push(fraction);
  const outputs = spread(meetingJob, meeting(2), { taskCount: 5, threads: 2, callerRests: true, progress });
  const threads = new Set(outputs.map((output) => output[2]));
  expect([threads.size, threads.has(threadId)]).toEqual([2, false]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test("an error in a worker reaches the caller", () => {
  const input = { ...meeting(2), failAwayFrom: threadId };
  expect(() => spread(meetingJob, input, { taskCount: 2, threads: 2 })).toThrow("Out of room.");
});

test("a worker can spread work in turn, and the process then exits", () => {
  expect(execFileSync(process.execPath, [builtWorker("nested")], { encoding: "utf8" })).toBe("2 threads\n");
});

test("small jobs stay on one thread", () => {
  expect([1e5, 1e10].map((operations) => threadsWorthStarting(operations, 8))).toEqual([1, 8]);
});

test("an array is copied to shared memory once", () => {
  const copy = shared(Float32Array.of(1, 2, 3).subarray(1));
  expect([...copy]).toEqual([2, 3]);
  expect(copy.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(shared(copy)).toBe(copy);
});
