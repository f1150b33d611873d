import { route } from "@/lib/server/http/route";
import { tablePath } from "@/lib/server/tables/requests";

export const GET = route(
  { summary: "A table, and the latest job of each of its steps", access: "viewer", path: tablePath },
  ({ path, services }) => services.tables.work(path.tableId),
);

export const DELETE = route(
  { summary: "Delete a table and its results. Its models stay", access: "analyst", path: tablePath },
  ({ path, services }) => services.tables.remove(path.tableId),
);
