import type { Progress } from "@/lib/threads/progress";

/** Names each stage once, on standard error. */
export function reportProgress(): Progress {
  const named = new Set<string>();
  return (_, stage) => {
    if (!stage || named.has(stage)) return;
    named.add(stage);
    console.error(`${stage}…`);
  };
}
