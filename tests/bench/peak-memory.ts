import { readFileSync } from "node:fs";

function read(path: string) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // The process has ended, or this is not Linux.
    return "";
  }
}

/** Watches a process and its children. The returned function stops, and gives the most that any one of them held. */
export function watchPeakMemory(pid: number | undefined) {
  let peakKb = 0;
  const look = () => {
    for (const each of [pid, ...read(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean)]) {
      peakKb = Math.max(peakKb, Number(/VmHWM:\s+(\d+)/.exec(read(`/proc/${each}/status`))?.[1] ?? 0));
    }
  };
  const timer = setInterval(look, 100);
  return () => {
    clearInterval(timer);
    look();
    return `largest process ${Math.round(peakKb / 1024)} MB`;
  };
}
