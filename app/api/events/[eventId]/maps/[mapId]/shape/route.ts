import { z } from "zod";
import { mapPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

const corners = z
  .string()
  .describe("lon,lat;lon,lat;…")
  .transform((text) => text.split(";").map((corner) => corner.split(",").map(Number)))
  .pipe(
    z
      .array(z.tuple([z.number().min(-180).max(180), z.number().min(-90).max(90)]))
      .min(3)
      .max(200),
  );

export const GET = route(
  { summary: "The totals inside a polygon", access: "viewer", path: mapPath, query: z.object({ corners }) },
  ({ path, query, services }) => services.maps.shape(path, query.corners),
);
