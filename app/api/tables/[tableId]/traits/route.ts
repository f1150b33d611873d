import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { tablePath } from "@/lib/server/tables/requests";

export const POST = route(
  {
    summary: "Hand screening scores to an event, as an inventory to import",
    access: "analyst",
    path: tablePath,
    body: eventPath,
  },
  ({ path, body, services }) => services.tables.sendTraits(path.tableId, body.eventId),
);
