import { route } from "@/lib/server/http/route";

export const GET = route({ summary: "List the models kept from tables", access: "viewer" }, ({ services }) =>
  services.tables.models(),
);
