import { z } from "zod";
import { tileAddress } from "@/lib/server/http/paths";
import { gzipped, TILE_TYPE } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "A tile of the street basemap's PMTiles file. It holds nothing of any event",
    access: "anyone",
    path: z.object(tileAddress),
    produces: TILE_TYPE,
  },
  async ({ path, request, services }) => gzipped(request, await services.basemap.tile(path), TILE_TYPE),
);
