import { jobPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { tablePath } from "@/lib/server/tables/requests";

export const GET = route(
  { summary: "What one of a table's steps has found so far", access: "viewer", path: tablePath.extend(jobPath.shape) },
  ({ path, services }) => services.tables.result(path.tableId, path.jobId),
);
