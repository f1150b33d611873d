import { route } from "@/lib/server/http/route";
import { tablePath, tableRequest } from "@/lib/server/tables/requests";

export const POST = route(
  {
    summary: "Profile a table, compare or keep models, predict, or screen it",
    access: "analyst",
    path: tablePath,
    body: tableRequest,
  },
  ({ path, body, services }) => services.tables.start(path.tableId, body),
);
