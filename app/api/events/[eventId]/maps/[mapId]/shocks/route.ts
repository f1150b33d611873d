import { mapPath } from "@/lib/server/http/paths";
import { gzipped } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "The shocks, with their ruptures and checked stations", access: "viewer", path: mapPath },
  async ({ path, request, services }) => gzipped(request, await services.maps.shocks(path)),
);
