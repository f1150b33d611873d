import { mapPath, wholeNumber } from "@/lib/server/http/paths";
import { gzipped } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "The totals of each area of a level, 0 being the highest",
    access: "viewer",
    path: mapPath.extend({ level: wholeNumber }),
  },
  async ({ path, request, services }) => gzipped(request, await services.maps.areas(path, path.level)),
);
