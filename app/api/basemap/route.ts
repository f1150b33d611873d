import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "The street basemap, or null if maps use the built-in one", access: "anyone" },
  ({ services }) => services.basemap.describe(),
);
