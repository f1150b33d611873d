import { z } from "zod";
import { eventPath, userGivenName } from "@/lib/server/http/paths";
import { limited, route } from "@/lib/server/http/route";

const MAX_UPLOAD_BYTES = 4 * 2 ** 30;

export const POST = route(
  {
    summary: "Send a file, and start its preview",
    access: "analyst",
    path: eventPath,
    query: z.object({ name: userGivenName }),
    takesFile: true,
  },
  ({ path, query, request, services }) =>
    services.uploads.receive(path.eventId, query.name, limited(request, MAX_UPLOAD_BYTES)),
);
