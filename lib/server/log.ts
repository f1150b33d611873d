import pino from "pino";

/** One JSON object a line, on standard error. */
export const log = pino(
  { base: { pid: process.pid }, formatters: { level: (level) => ({ level }) } },
  pino.destination({ dest: 2, sync: true }),
);
