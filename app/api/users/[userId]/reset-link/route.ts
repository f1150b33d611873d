import { userPath } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const POST = route(
  { summary: "Make a link that resets a password", access: "admin", refusesApiTokens: true, path: userPath },
  ({ caller, path, origin, services }) =>
    services.accounts.links.reset({ id: path.userId }, { origin, issuerId: caller.id }),
);
