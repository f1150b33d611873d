import { route } from "@/lib/server/http/route";
import { modelPath } from "@/lib/server/tables/requests";

export const DELETE = route(
  { summary: "Delete a kept model", access: "analyst", path: modelPath },
  ({ path, services }) => services.tables.removeModel(path.modelId),
);
