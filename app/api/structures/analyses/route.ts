import { route } from "@/lib/server/http/route";
import { analysisRequest } from "@/lib/server/structures/requests";

export const POST = route(
  {
    summary: "Start an analysis of a structure. The job's result names the items that it made",
    access: "analyst",
    body: analysisRequest,
  },
  ({ body, services }) => services.structures.analyse(body),
);
