import { z } from "zod";
import { mapPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "One building, by its key or by its number in this map's tiles",
    access: "viewer",
    path: mapPath.extend({ place: z.string() }),
  },
  ({ path, services }) => services.maps.place(path, path.place),
);
