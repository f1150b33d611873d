import { z } from "zod";
import { emailAddress } from "@/lib/server/accounts/fields";
import { wholeNumber } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "A page of the audit log, newest first",
    access: "admin",
    query: z.object({ before: wholeNumber.max(2 ** 31 - 1).optional(), actor: emailAddress.optional() }),
  },
  ({ query, services }) => services.accounts.audit.page(query),
);
