/** A second signal finds no listener, and so ends the process at once. */
export function untilStopped(): Promise<unknown> {
  return new Promise((stopped) => process.once("SIGINT", stopped).once("SIGTERM", stopped));
}
