import { z } from "zod";
import { MODEL_NAMES } from "@/lib/learning/model-names";
import { eventPath, jobPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "Put one of a comparison's models on the map",
    access: "analyst",
    path: eventPath.extend(jobPath.shape),
    body: z.strictObject({ model: z.enum(MODEL_NAMES) }),
  },
  ({ path, body, services }) => services.lab.promote(path.eventId, path.jobId, body.model),
);
