import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "An event's uploads, jobs and estimate settings", access: "analyst", path: eventPath },
  ({ path, services }) => services.events.work(path.eventId),
);
