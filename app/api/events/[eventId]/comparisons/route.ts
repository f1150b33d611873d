import { comparisonRequest } from "@/lib/estimate/learned/comparison-request";
import { eventPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "List the latest model comparisons. Each is a job, whose result is the comparison",
    access: "analyst",
    path: eventPath,
  },
  ({ path, services }) => services.lab.comparisons(path.eventId),
);

export const POST = route(
  { summary: "Start a model comparison", access: "analyst", path: eventPath, body: comparisonRequest },
  ({ path, body, services }) => services.lab.compare(path.eventId, body),
);
