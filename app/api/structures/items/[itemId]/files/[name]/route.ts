import { z } from "zod";
import { download } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";
import { EXPORTS, itemPath } from "@/lib/server/structures/requests";

export const GET = route(
  {
    summary: "Download a structure's model, or a table of an analysis",
    access: "viewer",
    path: itemPath.extend({ name: z.enum(EXPORTS) }),
    produces: "application/octet-stream",
  },
  async ({ path, services }) => download(await services.structures.file(path.itemId, path.name), path.name),
);
