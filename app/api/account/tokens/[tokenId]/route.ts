import { z } from "zod";
import { route } from "@/lib/server/http/route";

export const DELETE = route(
  { summary: "Revoke an API token", access: "viewer", refusesApiTokens: true, path: z.object({ tokenId: z.uuid() }) },
  ({ caller, path, services }) => services.accounts.tokens.revoke(caller, path.tokenId),
);
