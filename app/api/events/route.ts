import { z } from "zod";
import { userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route({ summary: "List the events, newest first", access: "viewer" }, ({ services }) =>
  services.events.list(),
);

export const POST = route(
  { summary: "Create an event", access: "analyst", body: z.object({ name: userGivenName }) },
  ({ body, services }) => services.events.create(body.name),
);
