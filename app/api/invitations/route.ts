import { z } from "zod";
import { emailAddress, roleName } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const GET = route({ summary: "List the open invitations", access: "admin" }, ({ services }) =>
  services.accounts.links.invitations(),
);

export const POST = route(
  { summary: "Invite someone", access: "admin", body: z.object({ email: emailAddress, role: roleName }) },
  ({ caller, body, origin, services }) => services.accounts.links.invite(body, { origin, issuerId: caller.id }),
);
