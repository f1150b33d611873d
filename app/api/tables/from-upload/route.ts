import { z } from "zod";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "Make a table of an event's inventory or survey",
    access: "analyst",
    body: z.strictObject({ uploadId: z.uuid() }),
  },
  ({ body, services }) => services.tables.copyUpload(body.uploadId),
);
