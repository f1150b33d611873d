import { z } from "zod";
import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const DELETE = route(
  { summary: "Revoke a public link", access: "analyst", path: eventPath.extend({ linkId: z.uuid() }) },
  ({ path, services }) => services.links.revoke(path.eventId, path.linkId),
);
