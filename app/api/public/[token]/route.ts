import { route } from "@/lib/server/http/route";
import { tokenPath } from "@/lib/server/links/link-choices";

export const GET = route(
  { summary: "The event that a link shows, with its map's id and totals", access: "link", path: tokenPath },
  ({ path, services }) => services.links.open(path.token),
);
