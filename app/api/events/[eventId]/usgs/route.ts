import { z } from "zod";
import { eventPath, userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "Download a shock from the USGS, as files to preview",
    access: "analyst",
    path: eventPath,
    body: z.object({ usgsId: userGivenName }),
  },
  ({ path, body, services }) => services.uploads.loadFromUsgs(path.eventId, body.usgsId),
);
