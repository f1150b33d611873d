import { z } from "zod";
import { roleName, userPath } from "@/lib/server/accounts/fields";
import { route } from "@/lib/server/http/route";

export const PATCH = route(
  { summary: "Change a user's role", access: "admin", path: userPath, body: z.object({ role: roleName }) },
  ({ path, body, services }) => services.accounts.users.setRole(path.userId, body.role),
);

export const DELETE = route({ summary: "Remove a user", access: "admin", path: userPath }, ({ path, services }) =>
  services.accounts.users.remove(path.userId),
);
