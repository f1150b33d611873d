import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "Who is calling, and in which role; this renews a session", access: "viewer" },
  async ({ caller, visit, services }) => {
    await services.accounts.sessions.renew(visit);
    return caller;
  },
);
