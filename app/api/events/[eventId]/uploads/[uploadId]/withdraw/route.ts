import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  { summary: "Take an imported file off the map", access: "analyst", path: uploadPath },
  ({ path, services }) => services.uploads.withdraw(path),
);
