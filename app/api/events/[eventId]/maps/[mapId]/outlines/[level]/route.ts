import { mapPath, wholeNumber } from "@/lib/server/http/paths";
import { gzipped } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "The areas of a level, as GeoJSON", access: "viewer", path: mapPath.extend({ level: wholeNumber }) },
  async ({ path, request, services }) => gzipped(request, await services.maps.outlines(path, path.level)),
);
