import { z } from "zod";
import { mapPath, userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "Find an area, a town, a building id or coordinates",
    access: "viewer",
    path: mapPath,
    query: z.object({ text: userGivenName }),
  },
  ({ path, query, services }) => services.maps.search(path, query.text),
);
