import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "Whether the database and the queue can be reached", access: "anyone" },
  async ({ services }) => {
    const health = await services.health();
    return Response.json(health, {
      status: health.database && health.queue ? 200 : 503,
      headers: { "Cache-Control": "no-store" },
    });
  },
);
