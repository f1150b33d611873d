import { wholeNumber } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { publicMapPath } from "@/lib/server/links/link-choices";
import { revalidated } from "@/lib/server/links/link-response";

export const GET = route(
  {
    summary: "The totals of each area of ten buildings or more",
    access: "link",
    path: publicMapPath.extend({ level: wholeNumber }),
  },
  async ({ path, request, services }) =>
    revalidated(request, path.mapId, services.maps.areas(await services.links.mapKey(path), path.level)),
);
