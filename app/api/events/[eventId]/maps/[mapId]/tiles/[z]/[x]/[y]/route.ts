import { mapPath, tileAddress } from "@/lib/server/http/paths";
import { gzipped, TILE_TYPE } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "A vector tile", access: "viewer", path: mapPath.extend(tileAddress), produces: TILE_TYPE },
  async ({ path, request, services }) => gzipped(request, await services.maps.tile(path, path), TILE_TYPE),
);
