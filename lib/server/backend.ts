import type { Database } from "./database/database";
import type { Queue } from "./jobs/queue";

/** What every service is built on. */
export interface Backend {
  database: Database;
  queue: Queue;
}
