import { settingChanges } from "@/lib/estimate/settings-schema";
import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "Start an estimate, changing any of the last one's settings",
    access: "analyst",
    path: eventPath,
    body: settingChanges,
  },
  ({ path, body, services }) => services.estimates.start(path.eventId, body),
);
