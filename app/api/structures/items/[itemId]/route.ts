import { gzipped } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";
import { itemPath } from "@/lib/server/structures/requests";

export const GET = route(
  { summary: "Get a structure, a record, a table or the result of an analysis", access: "viewer", path: itemPath },
  async ({ path, request, services }) => gzipped(request, await services.structures.data(path.itemId)),
);

export const DELETE = route(
  { summary: "Remove an item of the Structures section, and its analyses", access: "analyst", path: itemPath },
  ({ path, services }) => services.structures.remove(path.itemId),
);
