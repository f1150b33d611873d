import { z } from "zod";
import { route } from "@/lib/server/http/route";

export const DELETE = route(
  { summary: "Withdraw an invitation", access: "admin", path: z.object({ invitationId: z.uuid() }) },
  ({ path, services }) => services.accounts.links.withdraw(path.invitationId),
);
