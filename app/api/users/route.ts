import { route } from "@/lib/server/http/route";

export const GET = route({ summary: "List the users", access: "admin" }, ({ services }) =>
  services.accounts.users.list(),
);
