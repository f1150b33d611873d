import { mapExportQuery } from "@/lib/server/exports/export-query";
import { exportResponse } from "@/lib/server/exports/export-response";
import { mapPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "A file of the map's buildings, with inspections, imagery and estimates in columns of their own",
    access: "viewer",
    path: mapPath,
    query: mapExportQuery,
    produces: "application/octet-stream",
  },
  async ({ path, query, request, services }) =>
    exportResponse(request, await services.exports.ofMap(path, query, request.signal)),
);
