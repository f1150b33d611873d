import { z } from "zod";
import { emailAddress, linkToken, newPassword } from "@/lib/server/accounts/fields";
import { userGivenName } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "Choose a password by a one-time link, and sign in",
    access: "anyone",
    body: z.object({
      token: linkToken,
      password: newPassword,
      name: userGivenName.optional().describe("For a new account"),
      email: emailAddress.optional().describe("For the first account"),
    }),
  },
  async ({ body, visit, services: { accounts } }) => accounts.sessions.admit(await accounts.links.redeem(body), visit),
);
