import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const DELETE = route(
  { summary: "Discard a file that is pending or withdrawn", access: "analyst", path: uploadPath },
  ({ path, services }) => services.uploads.discard(path),
);
