import { z } from "zod";
import { emailAddress, typedPassword } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const POST = route(
  { summary: "Sign in", access: "anyone", body: z.object({ email: emailAddress, password: typedPassword }) },
  ({ body, visit, services }) => services.accounts.sessions.signIn(body, visit),
);

export const DELETE = route({ summary: "Sign out", access: "viewer", refusesApiTokens: true }, ({ visit, services }) =>
  services.accounts.sessions.signOut(visit),
);
