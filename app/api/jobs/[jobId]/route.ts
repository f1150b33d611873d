import { jobPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "A job's progress, and its result so far", access: "analyst", path: jobPath },
  ({ path, services }) => services.jobs.get(path.jobId),
);
