import { jobPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route({ summary: "Cancel a job", access: "analyst", path: jobPath }, ({ path, services }) =>
  services.jobs.cancel(path.jobId),
);
