import { route } from "@/lib/server/http/route";
import { publicMapPath } from "@/lib/server/links/link-choices";
import { revalidated } from "@/lib/server/links/link-response";

export const GET = route(
  { summary: "The shocks, with their ruptures and stations", access: "link", path: publicMapPath },
  async ({ path, request, services }) =>
    revalidated(request, path.mapId, services.maps.shocks(await services.links.mapKey(path))),
);
