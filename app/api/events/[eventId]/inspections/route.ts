import { z } from "zod";
import {
  BUILDINGS_PER_TEAM,
  INSPECTION_AIMS,
  MOST_INSPECTIONS,
  MOST_TEAMS,
} from "@/lib/estimate/inspections/inspection-request";
import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

const request = z.strictObject({
  teams: z.int().min(1).max(MOST_TEAMS),
  buildingsPerTeam: z.int().min(1).max(MOST_INSPECTIONS).default(BUILDINGS_PER_TEAM),
  aim: z.enum(INSPECTION_AIMS).default(INSPECTION_AIMS[0]),
});

export const POST = route(
  {
    summary: "Plan where teams should inspect next. The job's result holds the walks",
    access: "analyst",
    path: eventPath,
    body: request,
  },
  ({ path, body: { teams, buildingsPerTeam, aim }, services }) =>
    services.estimates.planInspections(path.eventId, { teams, aim, count: teams * buildingsPerTeam }),
);
