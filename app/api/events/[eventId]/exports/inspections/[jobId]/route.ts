import { walkExportQuery } from "@/lib/server/exports/export-query";
import { exportResponse } from "@/lib/server/exports/export-response";
import { eventPath, jobPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "A file of the buildings that an inspections job chose, by team and in walking order",
    access: "viewer",
    path: eventPath.extend(jobPath.shape),
    query: walkExportQuery,
    produces: "application/octet-stream",
  },
  async ({ path, query, request, services }) =>
    exportResponse(request, await services.exports.ofInspections(path, query, request.signal)),
);
