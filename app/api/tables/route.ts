import { z } from "zod";
import { userGivenName } from "@/lib/server/http/paths";
import { limited, route } from "@/lib/server/http/route";

const MAX_TABLE_BYTES = 2 ** 30;

export const GET = route({ summary: "List the tables of buildings", access: "viewer" }, ({ services }) =>
  services.tables.list(),
);

export const POST = route(
  {
    summary: "Send a table of buildings, and start reading it",
    access: "analyst",
    query: z.object({ name: userGivenName }),
    takesFile: true,
  },
  ({ query, request, services }) => services.tables.receive(query.name, limited(request, MAX_TABLE_BYTES)),
);
