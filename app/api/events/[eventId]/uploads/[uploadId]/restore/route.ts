import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const POST = route(
  { summary: "Put a withdrawn file back", access: "analyst", path: uploadPath },
  ({ path, services }) => services.uploads.restore(path),
);
