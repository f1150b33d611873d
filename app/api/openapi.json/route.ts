import { describeApi } from "@/lib/server/http/openapi";
import { route } from "@/lib/server/http/route";
import packageFile from "@/package.json";
import { loadRoutes } from "../load-routes";

export const GET = route({ summary: "This description of the API", access: "anyone" }, async () =>
  describeApi(await loadRoutes(), packageFile.version),
);
