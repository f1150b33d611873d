import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "List the structures, records, tables and analyses", access: "viewer" },
  ({ services }) => services.structures.list(),
);
