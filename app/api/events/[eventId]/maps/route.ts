import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "The maps of an event's estimates, oldest first", access: "viewer", path: eventPath },
  ({ path, services }) => services.events.history(path.eventId),
);
