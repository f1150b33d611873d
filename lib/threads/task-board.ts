import { sharedArray } from "./shared-arrays";

// Tasks are numbered tickets that never restart, so a thread that wakes late cannot take one twice.
const NEXT = 0;
const END = 1;
const FINISHED = 2;
const FIRST = 3;
const STEP = 4;

/** Waking a sleeping thread costs more than the short gaps between the steps of a job. */
const SPINS_BEFORE_SLEEP = 20_000;
const NEWS_INTERVAL_MS = 100;

/** The counters through which threads share out the tasks of one step after another. */
export class TaskBoard {
  constructor(readonly counters: Int32Array = sharedArray(Int32Array, 5)) {}

  /** Only once every earlier task is finished. */
  post(taskCount: number, step: number): void {
    Atomics.store(this.counters, FIRST, this.counters[END]);
    Atomics.store(this.counters, STEP, step);
    Atomics.add(this.counters, END, taskCount);
    Atomics.notify(this.counters, END);
  }

  get step(): number {
    return Atomics.load(this.counters, STEP);
  }

  /** The index of a task that no other thread has, or -1. */
  claim(): number {
    for (;;) {
      const ticket = Atomics.load(this.counters, NEXT);
      if (ticket >= Atomics.load(this.counters, END)) return -1;
      if (Atomics.compareExchange(this.counters, NEXT, ticket, ticket + 1) === ticket) {
        return ticket - Atomics.load(this.counters, FIRST);
      }
    }
  }

  finish(): void {
    if (Atomics.add(this.counters, FINISHED, 1) + 1 === Atomics.load(this.counters, END)) {
      Atomics.notify(this.counters, FINISHED);
    }
  }

  waitForTask(): void {
    this.waitWhile(END, Atomics.load(this.counters, NEXT));
  }

  /** Waits a short while for the tasks to end. False if they already had. */
  waitForNews(): boolean {
    const finished = Atomics.load(this.counters, FINISHED);
    if (finished === this.counters[END]) return false;
    this.waitWhile(FINISHED, finished, NEWS_INTERVAL_MS);
    return true;
  }

  get finishedShare(): number {
    const { counters } = this;
    return (Atomics.load(counters, FINISHED) - counters[FIRST]) / (counters[END] - counters[FIRST]);
  }

  get isUntouched(): boolean {
    return Atomics.load(this.counters, NEXT) === this.counters[FIRST];
  }

  private waitWhile(counter: number, value: number, timeoutMs = Infinity): void {
    for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) if (Atomics.load(this.counters, counter) !== value) return;
    Atomics.wait(this.counters, counter, value, timeoutMs);
  }
}
