import { z } from "zod";
import { CONTOUR_NAMES } from "@/lib/maps/map-data";
import { mapPath } from "@/lib/server/http/paths";
import { gzipped } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "Bands of intensity, or of the damage rate where there is no inventory",
    access: "viewer",
    path: mapPath.extend({ name: z.enum(CONTOUR_NAMES) }),
  },
  async ({ path, request, services }) => gzipped(request, await services.maps.contours(path, path.name)),
);
