import { mapExportQuery } from "@/lib/server/exports/export-query";
import { exportResponse } from "@/lib/server/exports/export-response";
import { mapPath, wholeNumber } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "A file of the totals of each area of a level, 0 being the highest",
    access: "viewer",
    path: mapPath.extend({ level: wholeNumber }),
    query: mapExportQuery,
    produces: "application/octet-stream",
  },
  async ({ path, query, request, services }) =>
    exportResponse(request, await services.exports.ofMap(path, query, request.signal)),
);
