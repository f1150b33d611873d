import { z } from "zod";
import { newPassword, typedPassword } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const PUT = route(
  {
    summary: "Change one's own password",
    access: "viewer",
    refusesApiTokens: true,
    body: z.object({ currentPassword: typedPassword, newPassword }),
  },
  ({ caller, body, visit, services }) => services.accounts.sessions.changePassword(caller, body, visit),
);
