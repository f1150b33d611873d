import { z } from "zod";
import { userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { publicMapPath } from "@/lib/server/links/link-choices";

export const GET = route(
  {
    summary: "Find an area, a town or coordinates",
    access: "link",
    path: publicMapPath,
    query: z.object({ text: userGivenName }),
  },
  async ({ path, query, services }) => services.maps.search(await services.links.mapKey(path), query.text),
);
