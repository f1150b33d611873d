import { tileAddress } from "@/lib/server/http/paths";
import { TILE_TYPE } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";
import { publicMapPath } from "@/lib/server/links/link-choices";
import { revalidated } from "@/lib/server/links/link-response";

export const GET = route(
  {
    summary: "A vector tile of groups of ten buildings or more",
    access: "link",
    path: publicMapPath.extend(tileAddress),
    produces: TILE_TYPE,
  },
  async ({ path, request, services }) =>
    revalidated(request, path.mapId, services.maps.tile(await services.links.mapKey(path), path), TILE_TYPE),
);
