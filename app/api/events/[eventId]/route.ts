import { z } from "zod";
import { eventPath, userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "An event, with the id and totals of its current map", access: "viewer", path: eventPath },
  ({ path, services }) => services.events.get(path.eventId),
);

export const PATCH = route(
  { summary: "Rename an event", access: "analyst", path: eventPath, body: z.object({ name: userGivenName }) },
  ({ path, body, services }) => services.events.rename(path.eventId, body.name),
);

export const DELETE = route(
  { summary: "Delete an event with all its files and maps", access: "admin", path: eventPath },
  ({ path, services }) => services.events.remove(path.eventId),
);
