import { z } from "zod";
import { linkToken } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const POST = route(
  {
    summary: "What a set-up, invitation or reset link is for",
    access: "anyone",
    changesNothing: true,
    body: z.object({ token: linkToken }),
  },
  ({ body, services }) => services.accounts.links.describe(body.token),
);
