import { z } from "zod";
import { CONTOUR_NAMES } from "@/lib/maps/map-data";
import { route } from "@/lib/server/http/route";
import { publicMapPath } from "@/lib/server/links/link-choices";
import { revalidated } from "@/lib/server/links/link-response";

export const GET = route(
  {
    summary: "Bands of intensity or of the damage rate",
    access: "link",
    path: publicMapPath.extend({ name: z.enum(CONTOUR_NAMES) }),
  },
  async ({ path, request, services }) =>
    revalidated(request, path.mapId, services.maps.contours(await services.links.mapKey(path), path.name)),
);
