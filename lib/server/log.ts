import pino from "pino";
import { SETTINGS } from "./settings";

/** One JSON object a line, on standard error. */
export const log = pino(
  { level: SETTINGS.AFTERMAP_LOG_LEVEL, base: { pid: process.pid }, formatters: { level: (level) => ({ level }) } },
  pino.destination({ dest: 2, sync: true }),
);
