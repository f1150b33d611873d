import { z } from "zod";
import { roleName } from "@/lib/server/accounts/fields";
import { userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

const days = z.int().min(1).max(3650).optional().describe("Without this, it never expires");

export const GET = route({ summary: "List one's own API tokens", access: "viewer" }, ({ caller, services }) =>
  services.accounts.tokens.list(caller),
);

export const POST = route(
  {
    summary: "Make an API token",
    access: "viewer",
    refusesApiTokens: true,
    body: z.object({ name: userGivenName, role: roleName, days }),
  },
  ({ caller, body, services }) => services.accounts.tokens.create(caller, body),
);
