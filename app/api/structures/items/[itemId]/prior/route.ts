import { route } from "@/lib/server/http/route";
import { itemPath, priorRequest } from "@/lib/server/structures/requests";

export const POST = route(
  {
    summary: "Make PGA fragility curves a building type's prior in an event's estimate",
    access: "analyst",
    path: itemPath,
    body: priorRequest,
  },
  ({ path, body, services }) => services.structures.adoptAsPrior(path.itemId, body),
);
