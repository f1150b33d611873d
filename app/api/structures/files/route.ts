import { limited, route } from "@/lib/server/http/route";
import { fileQuery } from "@/lib/server/structures/requests";

const MAX_FILE_BYTES = 50 * 2 ** 20;

export const POST = route(
  {
    summary: "Send a storey table, a record or another solver's results, and start reading it",
    access: "analyst",
    query: fileQuery,
    takesFile: true,
  },
  ({ query, request, services }) => services.structures.receive(query, limited(request, MAX_FILE_BYTES)),
);
